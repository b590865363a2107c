from random import Random

import numpy as np
import pytest

from analysis.examples.engine import variety
from analysis.examples.engine.criteria import PRESETS, USUAL, WEIGHTS, adjusted
from analysis.examples.engine.keywords import Keyword, likely
from analysis.examples.engine.ranking import Candidates
from analysis.examples.engine.sheet import Sheet, sheet_of
from parsing.engine.lemmas import forms_of
from tests.trees import tree
from treebank.syntax.scheme import shipped_scheme

EN, FR = shipped_scheme("en"), shipped_scheme("fr")
MAN, BOOK = "(NP (DT The) (NN man))", "(NP (DT a) (NN book))"


def clause(subject=MAN, verb="(VBZ reads)", rest=BOOK, end="(. .)"):
    return f"(ROOT (S {subject} (VP {verb} {rest}) {end}))"


def joined(second):
    return f"(ROOT (S (S {MAN} (VP (VBZ reads) {BOOK})) (CC and) {second} (. .)))"


def french(subject="(NP (DET Le) (NC chat))", verb="(V lit)", rest=""):
    return f"(ROOT (SENT {subject} (VN {verb}) (NP (DET un) (NC livre)) {rest} (PONCT .)))"


def candidates(word, *sentences, pos="", scheme=EN, per_sheet=100):
    numbered = list(enumerate(map(tree, sentences)))
    sheets = [
        Sheet.from_bytes(sheet_of(numbered[at : at + per_sheet], scheme).to_bytes())
        for at in range(0, len(numbered), per_sheet)
    ]
    parts = [(sheet, np.ones(len(sheet.keys), bool)) for sheet in sheets]
    return Candidates(Keyword.of(word, pos, scheme), parts)


def lost(word, sentence, scheme=EN, **changes):
    settings = adjusted(USUAL, {"shortest": 3} | changes)
    return candidates(word, sentence, scheme=scheme).best(settings, slice(None))[0].deductions


def test_a_plain_sentence_loses_nothing():
    assert lost("book", clause()) == lost("livre", french(), FR) == {}


OF = "(NP (NP (NN part)) (PP (IN of) {}))"
FAULTY = [
    ("frequency", clause(verb="(VBZ bowdlerises)")),
    ("frequency", clause("(NP (DT Teh) (NN man))")),
    ("position", clause("(NP (NNS Books))", "(VBP make)", "(NP (DT a) (NN man))")),
    ("clause", clause(verb="(VBG reading)")),
    ("clause", clause("(ADVP (RB Always))", "(VBZ reads)")),
    ("clause", f"(ROOT (SBAR (IN If) (S {MAN} (VP (VBZ reads) {BOOK})) (. .)))"),
    ("whole", clause(end="")),
    ("whole", clause("(NP (DT the) (NN man))")),
    ("passive", clause(verb="(VBD was)", rest=f"(VP (VBN given) {BOOK})")),
    ("anaphora", clause("(NP (PRP She))")),
    ("anaphora", clause("(CC But) (NP (NNS men))")),
    ("anaphora", clause("(NP (DT That) (NN man))")),
    ("names", clause("(NP (NNP Mary))")),
    ("abbreviations", clause("(NP (DT The) (NN TV))")),
    ("repetition", clause("(NP (DT The) (JJ good) (NNS books))", "(VBP make)", BOOK)),
    ("ellipsis", clause(end="(: ...)")),
    ("ellipsis", clause(rest=f"{BOOK} (SBAR (IN if) (S (NP (NNS men)) (VP (MD can))))")),
    ("ellipsis", joined("(S (NP (NNS boys)) (VP (VBP have) (RB not)))")),
    ("ellipsis", joined("(S (NP (NNS boys)) (VP (VBP do) (RB not)))")),
    ("ellipsis", joined("(S (NP (DT the) (NN boy)) (NP (DT a) (NN letter)))")),
    ("depth", clause(rest=OF.format(OF.format(OF.format(BOOK))))),
    ("symbols", clause(rest=f"{BOOK} (NFP :-P) (SYM @)")),
    ("symbols", clause(rest=f"(`` “) {BOOK}")),
]


@pytest.mark.parametrize(("criterion", "sentence"), FAULTY)
def test_each_fault_costs_its_own_criterion_up_to_its_weight(criterion, sentence):
    others = {} if criterion == "position" else {"position": 0}
    found = lost("book", sentence, **others)
    assert list(found) == [criterion] and 0 < found[criterion] <= WEIGHTS[criterion].usual
    assert lost("book", sentence, **others, **{criterion: 0}) == {}


@pytest.mark.parametrize(
    ("criterion", "sentence"),
    [
        ("anaphora", french("", "(CLS Elle) (V lit)")),
        ("clause", french(verb="(VPR lisant)")),
        ("passive", french(verb="(V est) (VPP donné)")),
        ("names", french("(NP (NPP Marie))")),
        ("abbreviations", french(rest="(ADV etc.)")),
    ],
)
def test_french_faults(criterion, sentence):
    assert list(lost("livre", sentence, FR, position=0)) == [criterion]


def test_what_only_looks_like_a_fault_costs_nothing():
    assert lost("livre", french("(NP (DET L') (NC homme))"), FR) == {}
    assert lost("book", clause("(NP (EX There))", "(VBZ is)"), position=0) == {}
    assert lost("livre", french("", "(CLS Il) (CLO y) (V a)"), FR, position=0) == {}
    for second in (
        "(S (NP (NNS boys)) (VP (VBP have) (NP (NN fun))))",
        "(S (NP (NNS boys)) (VP (VBP are) (ADJP (JJ happy))))",
        "(S (NP (NNS boys)) (VP (MD will) (VP (VB do) (ADVP (RB well)))))",
        "(S (NP (EX there)) (VP (VBZ is) (NP (NN peace))))",
    ):
        assert lost("book", joined(second), position=0) == {}
    assert lost("Mary", clause(rest="(NP (NNP Mary))")) == {}  # the keyword is never at fault


def test_an_imperative_lacks_only_a_subject():
    assert lost("book", clause("", "(VB Read)"), position=0) == {"clause": 20}


def test_length_is_soft_on_both_sides():
    assert lost("book", clause(), shortest=10) == {"length": 25}
    assert lost("book", clause(), longest=4) == {"length": 7.5}


def test_a_usual_partner_wins_but_doubles_make_none():
    subjects = [f"(NP (DT The) (NN {noun}))" for noun in ("man", "boy", "girl")]
    sentences = [*map(clause, subjects), *[clause("(NP (NNS Men))", "(VBP eat)")] * 5]
    picks = candidates("book", *sentences, per_sheet=2).best(USUAL, slice(None))
    assert [pick.deductions.get("collocation") for pick in picks] == [None, None, None, 8]


def test_an_adverb_that_goes_with_any_verb_is_no_partner():
    sentences = [
        clause(f"(NP (PRP {who})) (ADVP (RB {how}))", "(VBD read)", "")
        for how in ("just", "slowly")
        for who in ("I", "We")
    ]
    picks = sorted(candidates("read", *sentences).best(USUAL, slice(None)))
    assert [pick.deductions.get("collocation") for pick in picks] == [8, 8, None, None]


def test_forms_lemmas_tags_and_runs_of_tokens_are_found():
    hyphen = "(NP (ADJP (RB well) (HYPH -) (VBN known)) (NNS saws))"
    sentences = clause(verb="(VBD saw)"), clause(rest=hyphen), clause(rest="(NP (JJ well-known))")

    def found(word, pos=""):
        picks = candidates(word, *sentences, pos=pos).best(USUAL, slice(None))
        return sorted((pick.key, pick.tokens) for pick in picks)

    assert found("SEE") == found("saw", "verb") == [(0, range(2, 3))]
    assert found("saw", "NNS") == [(1, range(6, 7))]
    assert found("well-known") == [(1, range(3, 6)), (2, range(3, 4))]
    assert found("read well") == [(1, range(2, 4))]
    assert found(". the") == found("sa") == []


def test_only_lines_that_may_have_the_word_go_to_the_parser():
    lines = ["We SAW it.", "A seesaw.", "I don't see.", "Seeds"]
    assert [one[0] for one in likely(Keyword.of("see", "", EN), lines, EN)] == [1, 3]
    assert {"is", "were", "'s"} <= forms_of("be", EN)
    assert {"pris", "prennent"} <= forms_of("prendre", FR)
    assert "chevaux" in forms_of("cheval", FR)


def test_the_set_has_each_use_in_order_of_size_and_no_oddity():
    nouns = "man boy girl cook nurse judge king queen poet".split()
    subjects = [f"(NP (DT The) (NN {noun}))" for noun in nouns]
    reading = [clause(subject) for subject in subjects[:6]]
    booking = [clause(one, "(VBZ books)", "(NP (NNS flights))") for one in subjects[6:]]
    found = candidates("book", "(ROOT (INTJ (UH book) (UH lol)))", *booking, *reading)
    first, second = found.varied(2)
    assert first.key > 3 and 1 <= second.key <= 3 and first.share >= 0.6
    assert [pick.key for pick in found.varied(50)][:2] == [first.key, second.key]
    assert sorted(pick.key for pick in found.varied(50)) == [*range(10)]


def test_distances_are_euclidean():
    random = Random(0)
    vectors = [{n: 2 + random.random() for n in random.sample(range(40), 4)} for _ in range(15)]
    dense = np.array([[one.get(n, 0) for n in range(40)] for one in vectors])
    dense /= np.linalg.norm(dense, axis=1, keepdims=True)
    expected = np.linalg.norm(dense[:, None] - dense, axis=2)
    assert variety.distances(vectors) == pytest.approx(expected, abs=1e-3)


def test_how_sentences_are_split_into_sheets_changes_nothing():
    sentences = [sentence for _, sentence in FAULTY]
    one, many = (candidates("book", *sentences, per_sheet=size) for size in (100, 1))
    for settings in PRESETS.values():
        assert one.best(settings, slice(None)) == many.best(settings, slice(None))
    assert one.varied(5) == many.varied(5)


def test_a_scheme_without_rules_still_ranks():
    assert lost("book", clause(end=""), shipped_scheme("und"), position=0) == {"whole": 15}
