import io
from itertools import product
from math import exp, log
from random import Random

import pytest
from nltk.lm import WittenBellInterpolated
from nltk.util import everygrams

from analysis.core.parses import Model
from analysis.core.progress import Progress
from analysis.core.study import TooLittleError
from analysis.studies.spelling import scores
from analysis.studies.spelling import study as spelling
from analysis.studies.spelling.chances import Bigrams, Channel, Typo, typos
from analysis.studies.spelling.checker import Checker
from analysis.studies.spelling.failures import RULES, Failure
from analysis.studies.spelling.labellers import Labellers
from analysis.studies.spelling.sentences import Change, Labelled, Respelt, Sentence
from tests.analysis.support import corpus_of, study
from tests.trees import tree
from treebank.formats.jsonl import write_record
from treebank.formats.sources import File
from treebank.syntax.errors import InputError
from treebank.syntax.scheme import shipped_scheme
from treebank.syntax.tree import Tree

EN = shipped_scheme("en")
NOUNS = ["table", "window", "garden", "letter", "picture", "bottle", "market", "island"]
VERBS = ["painted", "cleaned", "wanted", "opened", "watched"]


def sentence(leaves, scope="misspellings"):
    return Sentence.of(corpus_of(f"(ROOT (S {leaves}))").items[0], scope)


def plain(text):
    """`fiel→file` is a misspelling."""
    return sentence(" ".join(f"(NN{'_S' * ('→' in word)} {word})" for word in text.split()))


def treebank(subjects=("We", "They"), misspelt=2):
    """One in so many sentences has a noun with its last two letters swapped."""
    found = []
    for at, (subject, verb, noun) in enumerate(product(subjects, VERBS, NOUNS)):
        wrong = misspelt and at // 8 % misspelt == 0
        leaf = f"(NN_S {noun[:-2]}{noun[-1]}{noun[-2]}→{noun})" if wrong else f"(NN {noun})"
        found.append(
            f"(ROOT (S (NP (PRP {subject})) (VP (VBD {verb}) (NP (DT the) {leaf})) (. .)))"
        )
    return found


def upload(trees):
    data = "\n".join(write_record(tree(one), {}) for one in trees).encode()
    return File("base.jsonl", lambda: io.BytesIO(data))


def values(table):
    return {name: [cell.value for cell in row.values()][1:] for name, row in table.items()}


def shown(table):
    return {row[0].value: [cell.value for cell in row[1:]] for row in table.cells()}


@pytest.mark.parametrize(
    ("leaves", "slips"),
    [
        ("(DT a) (NN_S fiel→file)", [(1, 2, ("file",), "S")]),
        ("(IN_W form→from) (IN_W in→on) (,_W ,→;)", [(0, 1, ("from",), "W")]),
        ("(NN_B home→hometown) (NN_B town) (RB_X too)", [(0, 2, ("hometown",), "B")]),
        ("(VBZ_S compl→completes) (NN_X etes) (RB_X so)", [(0, 2, ("completes",), "S")]),
        ("(DT_S alot→a) (NN_D lot) (IN_D of)", [(0, 1, ("a", "lot"), "S")]),
        ("(IN_S wiht→with) (DT_D the) (NN cat)", [(0, 1, ("with",), "S")]),
        ("(DT_D The) (NN_S cta→cat) (NN_X cta)", [(0, 1, ("cat",), "S")]),
        ("(PRP_C i→I) (PRP_I u→you)", []),
    ],
)
def test_misspellings_are_read_from_the_marks(leaves, slips):
    assert sentence(leaves).slips == slips


def test_the_scope_says_which_marks_count():
    leaves = "(PRP_C i→I) (IN_W form→from) (NN_S cta→cat) (IN_I btw→by) (DT_D the) (NN_D way)"
    assert [one.words for one in sentence(leaves, "non-words").slips] == [("cat",)]
    assert [one.words for one in sentence(leaves, "all").slips] == [
        ("I",),
        ("from",),
        ("cat",),
        ("by", "the", "way"),
    ]


def test_labels_are_minimal_phrases_and_plain_tags():
    found = sentence("(NP-SBJ (DT_D The) (NN cat)) (VP (VBZ_S compl→completes) (NN_X etes))")
    assert found.written == (
        ("cat", "compl", "etes"),
        ["NN", "VBZ", "VBZ"],
        ("B-NP", "B-VP", "I-VP"),
    )
    assert found.corrected.words == ("The", "cat", "completes")


def test_labels_of_respelt_words_return_to_the_tokens_as_written():
    tokens = ("home", "town", "ofthe", "king", "Tom")
    spelt = Respelt.of(tokens, [Change(0, 2, ("hometown",)), Change(2, 3, ("of", "the"))])
    assert spelt.words == ("hometown", "of", "the", "king", "Tom")
    assert spelt.tags_as_written(["NN", "IN", "DT", "NN", "NNP"]) == ["NN", "NN", "IN", "NN", "NNP"]
    chunks = spelt.chunks_as_written(["B-NP", "O", "B-NP", "I-NP", "B-NP"])
    assert chunks == ["B-NP", "I-NP", "O", "B-NP", "B-NP"]


def test_bigrams_agree_with_nltk():
    random = Random(0)
    texts = [random.choices("abcdef", k=random.randint(1, 4)) for _ in range(15)]
    theirs = WittenBellInterpolated(2)
    running = [" ", *(symbol for text in texts for symbol in (*text, " "))]
    theirs.fit([everygrams(running, max_len=2)], running)
    theirs.counts.unigrams[" "] -= 1  # the first edge follows nothing
    ours = Bigrams(texts, lambda symbol: log(theirs.score(symbol)))
    for first, second in product("abcdef ", repeat=2):
        assert exp(ours.log_chance([first, second])) == pytest.approx(theirs.score(second, [first]))


def test_bigrams_leave_room_for_new_words():
    model = Bigrams([["a", "b"], ["a"]], lambda word: log(0.1))
    # 3 of 5 + 3 parts go to the fallback, and after “a”, 2 of 2 + 2 to the word alone.
    assert exp(model.log_chance(["a", "new"])) == pytest.approx(2 / 4 * 3 / 8 * 0.1)


@pytest.mark.parametrize(
    ("meant", "typo"),
    [  # the example of Kernighan, Church and Gale
        ("actress", ("delete", "ct", "c")),
        ("cress", ("insert", " ", " a")),
        ("caress", ("swap", "ca", "ac")),
        ("access", ("replace", "c", "r")),
        ("across", ("replace", "o", "e")),
    ],
)
def test_the_edits_that_give_acress(meant, typo):
    assert [*typos(meant, "acress")] == [typo]


def test_the_channel_by_hand():
    channel = Channel([("the", "teh")], [["the", "hen"], ["the"]])  # 13 characters, 3 times “he”
    rate = 2 / 13 * (1 + 0.5) / (2 / 13 * 3 + 0.5)
    assert channel.rate(Typo("swap", "he", "eh")) == pytest.approx(rate)
    assert exp(channel.log_chance("hen", "ehn")) == pytest.approx(0.01 / 2)  # at the ceiling
    assert exp(channel.log_chance("the", "teh")) == pytest.approx((0.01 + 1 / 2) / 2)


@pytest.mark.parametrize("language", ["en", "und"])
@pytest.mark.parametrize(("habit", "meant"), [("b", "climbers"), ("a", "climaers")])
def test_the_checker_follows_the_corrections_that_it_has_seen(language, habit, meant):
    """Two words are as likely and as near. Only the learnt errors tell them apart."""
    taught = [plain(f"{stem}m→{stem}m{habit}") for stem in ("cru", "thu", "plu", "du")]
    filler = plain("lots of other mambo words make slips rare in drama and so on")
    texts = [*taught, *[plain("climbers"), plain("climaers"), filler] * 50]
    found = Checker(texts, [], shipped_scheme(language)).check(("climers",))
    assert found == [Change(0, 1, (meant,))]


@pytest.mark.parametrize(
    ("written", "checked"),
    [
        ("Beacuse we left", "Because we left"),  # from the lexicon
        ("we come form the hometown", "we come from the hometown"),
        ("fill the form in", "fill the form in"),
        ("the home town", "the hometown"),
        ("we comefrom the hometown", "we come from the hometown"),
        ("we met Comme and Xqzkwv " + "x" * 900, "we met Comme and Xqzkwv " + "x" * 900),
    ],
)
def test_the_checker_mends_each_kind_and_spares_the_rest(written, checked):
    good = [plain("we come from the hometown"), plain("fill the form in")] * 20
    bad = [plain("we come form→from teh→the hometown")] * 3
    tokens = tuple(written.split())
    changes = Checker(good + bad, [], EN).check(tokens)
    assert " ".join(Respelt.of(tokens, changes).words) == checked


def test_the_checkers_scores_are_the_papers_from_its_counts():
    found, slip, other = scores.CheckerScores(), [Change(0, 1, ("a",))], [Change(0, 1, ("b",))]
    for at, pair in enumerate([(slip, slip)] * 409 + [([], slip)] * 197 + [(slip, [])] * 120):
        found.add(at, *pair)
    expected = [409, 197, 120, 67.49, 77.32, 72.07]
    assert shown(found.table())["Corrected"] == pytest.approx(expected, abs=0.005)
    wrong = scores.CheckerScores()
    wrong.add(1, slip, other)
    assert {name: row[:3] for name, row in shown(wrong.table()).items()} == {
        "Corrected": [0, 1, 1],
        "Found": [1, 0, 0],
    }


def test_accuracy_gains_and_neighbours_by_hand():
    found = scores.Scores(scores.TAGGING)
    written, gold = (scores.AFFIXES, scores.WRITTEN), (scores.AFFIXES, scores.GOLD)
    found.add(1, "abcd", [Change(1, 3, ())], {written: "abxx", gold: "xbcd"})
    found.add(2, "abcd", [Change(0, 1, ())], {written: "xbcd", gold: "abcd"})
    accuracy, gains, around = map(shown, found.tables(""))
    assert [*accuracy.values()] == [[8, 3, 62.5], [8, 1, 87.5]]
    assert gains == {"Gold spelling (what misspellings cost)": [3, 1, 25]}
    assert [*around.values()] == [[0, 1, 1], [2, 0, 2], [2, 1, 2]]


@pytest.fixture(scope="module")
def labellers():
    """After “the” come mostly nouns, but a capital makes a name and -ing a participle."""
    stems = ["".join(letters) for letters in product("bdfg", "aou", "klmp")]
    words = [
        *((stem + end, "NN") for stem in stems for end in ("", "a", "o")),
        *((stem.title(), "NNP") for stem in stems),
        *((f"{stem}ing", "VBG") for stem in stems),
        ("the", "JJ"),
    ]
    return Labellers([Labelled(("the", w), ["DT", t], ()) for w, t in words], EN, Progress())


def test_only_one_tagger_sees_affixes(labellers):
    assert labellers.tag(("the", "zying")) == ["DT", "VBG"]
    assert labellers.tag(("the", "zying"), affixes=False) == ["DT", "NN"]


@pytest.mark.parametrize(
    ("leaves", "kind"),
    [
        ("(NN_B home→hometown) (NN_B town)", "Split"),
        ("(NN_S aircon→air) (NN_D con)", "Merge"),
        ("(NN_W see→sea)", "Another real word"),
        ("(NN_S Zyx→Zyxe)", "Misleading capital"),
        ("(NN_S zying→zyine)", "Misleading affix"),
        ("(JJ_S evey→every)", "Unknown word"),
    ],
)
def test_failures_by_kind(labellers, leaves, kind):
    one = sentence(f"(DT the) {leaves}")
    failure = Failure(one.slips[0], one.written, labellers)
    assert next(name for name, rule in RULES.items() if rule(failure)) == kind


def test_the_whole_study_beside_the_shipped_model():
    """Verbs and nouns alike follow “the” in these trees, so only its spelling shows a noun."""
    others = [
        one.replace("(NN ", "(VB ").replace("the) (VB ", "the) (VB re")
        for one in treebank(("He", "She", "It"), 0)
    ]
    corpus = corpus_of(*treebank(), *others)
    result = study("spelling", corpus, folds=2, parser=Model("en", "en"))
    assert [*result["tagging"]] == [*scores.TAGGING.conditions.values()]
    assert [*result["chunking"]] == [*scores.CHUNKING.conditions.values()]
    tagging = values(result["tagging"])
    assert tagging["Baseline"] == [1000, 40, 96]
    assert tagging["Baseline + checker"] == tagging["Baseline + affixes + gold spelling"]
    assert tagging["Baseline + checker"] == [1000, 0, 100]
    gain = result["tagging-gains"]["The checker, for the baseline"]["Points"]
    assert gain.low < gain.value == 4 < gain.high
    assert gain.p < 0.01
    assert {*gain.sentences} == {item.id for item in corpus.items if '"S","' in item.packed}
    assert values(result["tagging-around"])["Baseline"] == [0, 40, 40]
    assert values(result["checker"])["Corrected"] == [40, 0, 0, 100, 100, 100]
    assert values(result["chunking"])["Neural + gold spelling"][2] > 95
    lost = result["tagging-gains"]["Gold spelling (what misspellings cost)"]["Tokens mended"]
    assert values(result["failures"]).get("All failures", [0])[0] == lost.value


def test_nothing_is_tested_on_what_it_learnt(monkeypatch):
    class Watched(Checker):
        def __init__(self, marked, unmarked, scheme):
            super().__init__(marked, unmarked, scheme)
            self.learnt = {one.corrected.words for one in (*marked, *unmarked)}

        def check(self, tokens):
            tested.append(meant[tokens] in self.learnt)
            return super().check(tokens)

    corpus = corpus_of(*treebank(), *treebank(misspelt=0))  # doubles but for their spelling
    tested, meant = [], {tuple(one.tokens): tuple(one.corrected.words()) for one in corpus.items}
    monkeypatch.setattr(spelling, "Checker", Watched)
    study("spelling", corpus, folds=3, parser=None, base=upload(treebank(("We", "You", "I"))))
    assert tested == [False] * 160


def test_a_base_without_phrases_gives_no_chunking():
    flat = [Tree("ROOT", tuple(tree(one).leaves())) for one in treebank(("You", "I"), 0)]
    data = "\n".join(write_record(one, {}) for one in flat).encode()
    base = File("flat.jsonl", lambda: io.BytesIO(data))
    result = study("spelling", corpus_of(*treebank()), parser=None, base=base)
    assert len(result["tagging"]) == 5
    assert result["chunking"] == {}


def test_it_says_what_it_needs(monkeypatch):
    with pytest.raises(TooLittleError, match="needs 20 corrected misspellings, and has 8"):
        study("spelling", corpus_of(*treebank(misspelt=10)), parser=None)
    corpus, base = corpus_of(*treebank()), upload(treebank())
    with pytest.raises(TooLittleError, match=r"50 sentences in base\.jsonl that are not to be"):
        study("spelling", corpus, parser=None, base=base)
    monkeypatch.setattr(spelling, "MAX_BASE", 79)
    with pytest.raises(InputError, match="limit of 79 trees"):
        study("spelling", corpus, parser=None, base=base)
