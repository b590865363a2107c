import io
import statistics
from dataclasses import replace
from math import log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.core.corpus import Document
from analysis.core.files import read_corpus
from analysis.core.parses import Model
from analysis.core.study import TooLittleError
from analysis.studies.learner import raw
from analysis.studies.learner.complexity import correlation
from analysis.studies.learner.diversity import mattr, mtld, ttr
from analysis.studies.learner.word_lists import read_headwords
from tests.analysis.support import corpus_of, study
from tests.trees import tree
from treebank.formats.sources import File, Source
from treebank.syntax import parseval
from treebank.syntax.errors import InputError
from treebank.syntax.tree import Tree

RUNS = "(S (NP (DT The) (NN dog)) (VP (VBZ runs)) (. .))"
MISSPELT = "(S (NP (DT A) (NN_S cta→cat)) (VP (VBZ sleeps)) (. .))"
FRENCH = "(SENT (VN (CLS Il) (V boit)) (NP (DET le) (NC vin) (AP (ADJ rouge))))"


class Scripted(Model):
    """Gives these trees for their tokens, and a flat one for any others."""

    def __init__(self, *brackets):
        super().__init__("scripted", "")
        self.trees = {tuple(one.words()): one for one in map(tree, brackets)}

    def has_seen(self, tokens):
        return False

    def parse(self, requests):
        for _, tokens in requests:
            flat = Tree("X", tuple(Tree("NN", word=token) for token in tokens))
            yield self.trees.get(tuple(tokens), flat)


def upload(text):
    return File("reference", lambda: io.BytesIO(text.encode()))


def values(row, *columns):
    return [row[column].value for column in columns]


def in_documents(corpus):
    items = [one._replace(document=Document(one.id, f"d{one.id}")) for one in corpus.items]
    return replace(corpus, items=items)


def test_accuracy_by_tag_label_pattern_error_and_group():
    corpus = corpus_of((RUNS, {"L1": "fr"}), (MISSPELT, {"L1": "de"}))
    parser = Scripted(RUNS, "(S (NP (DT A) (JJ cta) (VBZ sleeps)) (. .))")
    result = study("accuracy", corpus, parser=parser, by="L1", patterns=["S < VP"])
    scores = "In gold", "Precision", "Recall"
    assert values(result["overall"]["All tags"], *scores) == [8, 87.5, 87.5]
    assert values(result["overall"]["All phrases"], *scores) == pytest.approx([6, 80, 400 / 6])
    assert values(result["tags"]["NN"], *scores) == [2, 100, 50]
    assert values(result["tags"]["JJ"], *scores) == [0, 0, None]
    assert values(result["labels"]["NP"], *scores) == [2, 50, 50]
    assert values(result["patterns"]["S < VP"], *scores) == [2, 100, 50]
    assert list(result["tags"]["NN"]["Recall"].sentences) == [2]
    by_error = "Recall on erroneous", "Recall on correct", "Difference"
    assert values(result["errors"]["Tag NN"], *by_error) == [0, 100, -100]
    assert values(result["groups"]["Label NP"], "Group", "F1") == ["fr", 100]


def test_splitting_and_tokenising_errors_count_from_raw_text():
    gold = ["(S (NP (NN e) (NN mail)) (VP (VBZ works)))", "(S (NP (NNS bugs)) (VP (VBP stay)))"]
    corpus = corpus_of(*gold)
    corpus.items[0] = corpus.items[0]._replace(text="email works")
    joined = "(S (S (NP (NN email)) (VP (VBZ works))) (S (NP (NNS bugs)) (VP (VBP stay))))"
    result = study("accuracy", corpus, parser=Scripted(*gold, joined))
    assert values(result["splitting"]["Tokens"], "Precision", "Recall") == [75, 60]
    assert result["splitting"]["Sentences"]["F1"].value == 0
    assert values(result["overall"]["All tags"], "F1", "F1 from raw text") == [100, 600 / 9]
    assert result["overall"]["All phrases"]["F1 from raw text"].value == 1200 / 13
    corpus.gaps = lambda: {(1, 2): "\n\n"}
    result = study("accuracy", corpus, parser=Scripted(*gold))
    assert result["splitting"]["Sentences"]["F1"].value == 100


def test_invisible_tokens_do_not_shift_the_rest():
    odd = Tree("S", (Tree("NN", word="Tea"), Tree("SYM", word="\u200b"), Tree(".", word=".")))
    result = study("accuracy", corpus_of(odd, RUNS, RUNS), parser=Scripted(RUNS))
    assert values(result["labels"]["VP"], "F1", "F1 from raw text") == [100, 100]


def test_each_phrase_under_an_m_is_a_sentence():
    merged = tree("(ROOT (S_M (S (NN a) (NN_D b)) (, ,) (S (NN c) (NN d)) (. .)))")
    assert (raw.sentence_sizes(merged), raw.sentence_sizes(tree(RUNS))) == ([2, 3], [4])


def test_phrase_accuracy_is_parseval(corpora):
    scheme = corpus_of(RUNS).scheme
    gold, test = (
        read_corpus([File.at(corpora / "mctb" / name)], scheme)
        for name in ("forum.cleaned.txt", "parser-output/mctb_forum.inorder")
    )
    pairs = [
        (a, b.tree)
        for a, b in zip(gold.items[:200], test.items, strict=False)
        if a.tokens == b.tokens
    ]
    parser, rules = Scripted(), parseval.Rules.of(scheme)
    parser.trees = {tuple(one.words()): one for _, one in pairs}
    gold.items = [item for item, _ in pairs]
    counts = (parseval.score(a.tree, parser.trees[tuple(a.tokens)], rules) for a in gold.items)
    found = study("accuracy", gold, parser=parser)["overall"]["All phrases"]["F1"].value
    assert found == pytest.approx(parseval.total(counts).f1)


def test_complexity_by_view_document_and_group():
    missing = "(S (NP (DT_D The) (NN cat)) (VP (VBZ sleeps)))"
    corpus = in_documents(corpus_of((RUNS, {"level": "B1"}), (missing, {"level": "A1"})))
    result = study("complexity", corpus, by="level")
    assert result["measures"]["MLS"]["Value"].value == 2.5
    assert values(result["documents"]["d2"], "W", "MLT") == [2, 2]
    assert values(result["group-lengths"]["MLS: words per sentence"], "Group", "Value") == ["B1", 3]
    assert len(result["group-ratios"]) == 11
    assert result["group-structures"]["B1"]["W"].value == 3
    corpus.items[0] = corpus.items[0]._replace(automatic=True)
    result = study("complexity", corpus, view="corrected")
    assert values(result["structures"]["W"], "Count") == [3]
    assert [*result["left-out"]] == ["Nobody has corrected it"]


@pytest.mark.parametrize("name", ["complexity", "complexity-accuracy"])
def test_complexity_is_for_english_labels(name):
    assert study(name, corpus_of(FRENCH, FRENCH, language="fr")) == {"measures": {}}


def test_a_parsers_structures_against_the_corrected_ones():
    gold = [
        f"(S (NP (PRP I)) (VP (VBP see) (NP {'(JJ big) ' * n}(NNS dogs))))" for n in range(1, 6)
    ]
    parser = Scripted(gold[0].replace("JJ", "NN"), *gold[1:])
    result = study("complexity-accuracy", in_documents(corpus_of(*gold)), parser=parser)
    nominals = result["structures"]["CN: complex nominals"]
    assert values(nominals, "Precision", "Recall") == [100, 80]
    assert list(nominals["F1"].sentences) == [1]
    assert result["measures"]["MLT"]["Correlation"].value == pytest.approx(1)
    assert values(result["measures"]["CN/T"], "Difference", "Correlation") == [
        pytest.approx(-0.2),
        None,
    ]


@pytest.mark.parametrize("size", [8, 500])
def test_correlation_is_pearsons(size):
    x, noise = np.random.default_rng(1).random((2, size))
    found = correlation(x + 10, x + noise)
    assert found.value == pytest.approx(statistics.correlation(x, x + noise))
    assert found.low < found.value < found.high


def test_a_correlation_has_fishers_interval():
    x, y = np.array([[1, 2, 3, 4, 5, 6, 7], [2, 1, 4, 3, 7, 5, 6]], float)
    assert correlation(x, y)[:3] == pytest.approx((0.8214, 0.1790, 0.9728), abs=1e-3)
    assert (correlation(x, x).low, correlation(x, 0 * x).value) == (None, None)


def test_no_miss_among_a_few_errors_is_no_difference():
    misread = RUNS.replace("dog", "fox")
    corpus = corpus_of(*[MISSPELT] * 20, *[RUNS] * 95, *[misread] * 5)
    parser = Scripted(MISSPELT.replace("_S cta→cat", " cta"), RUNS, misread.replace("NN", "JJ"))
    cell = study("accuracy", corpus, parser=parser)["errors"]["Tag NN"]["Difference"]
    assert cell[:4] == (pytest.approx(5), None, None, pytest.approx(0.307, abs=1e-3))


def test_a_short_text_has_no_sentences_of_length_0():
    longer = "(S (NP (DT The) (JJ old) (NN dog)) (VP (VBZ runs)))"
    cell = study("complexity", corpus_of(*[RUNS] * 3, longer, longer))["measures"]["MLS"]["Value"]
    assert cell[:3] == (3.4, 3, 4)


def test_mtld_on_a_worked_example():
    # Forwards: “aba” and “cdc” each end a factor, and “ef” adds nothing. Backwards: “fecdc” and
    # “ab” keep TTR above 0.72 until the last “a” brings it to 6/8.
    assert mtld("abacdcef") == pytest.approx((8 / 2 + 8 / (0.25 / 0.28)) / 2)
    assert (mtld("abc"), mattr("abc", 4), ttr("")) == (None, None, None)


@given(st.text("abcde", min_size=5, max_size=40), st.integers(2, 5))
def test_mattr_is_the_mean_ttr_of_all_windows(words, size):
    windows = [words[at : at + size] for at in range(len(words) - size + 1)]
    assert mattr(words, size) == pytest.approx(statistics.fmean(map(ttr, windows)))


def test_diversity_under_each_way_of_counting():
    corpus = corpus_of(
        "(S (NP (NNS Runners)) (VP (VBP run) (NP (DT a) (NN run))) (. .))",
        "(S (NP (DT A) (NN runner)) (VP (VBD ran) (NP (CD 5))))",
    )
    families = [Source("families.txt", "RUN 0\n\tRAN 0\n\tRUNNER 0\n")]
    result = study("diversity", corpus, families=families, window=7)
    types = {"Forms": 5, "Lemmas by form": 3, "Lemmas by POS": 4, "Families": 2}
    for measure in "TTR", "MATTR":
        found = {unit: row[measure].value * 7 for unit, row in result[measure.lower()].items()}
        assert found == pytest.approx(types)
    assert values(result["lemmas"]["run (VERB)"], "Count", "Forms") == [2, "run, ran"]
    result = study("diversity", corpus, lemmas=Source("lemmas.txt", "run -> ran,runs"))
    assert result["ttr"]["Lemmas by form"]["TTR"].value == pytest.approx(4 / 7)
    assert not result["mattr"]


@pytest.mark.parametrize(
    "text", ["go,goes,went\r\n", "go -> goes, went", "GO 0\n\tGOES 0\n\tWENT 0", "go;goes\n;went"]
)
def test_word_lists_as_people_keep_them(text):
    assert read_headwords([Source("f", text)]) == dict.fromkeys(["go", "goes", "went"], "go")


def test_a_list_without_members_is_refused():
    with pytest.raises(InputError, match="no headword has members"):
        read_headwords([Source("f", "go\nwent\n")])


def noun_phrases(*pairs):
    return [f"(NP (JJ {adjective}) (NNS {noun}))" for adjective, noun in map(str.split, pairs)]


def test_mutual_information_against_a_reference():
    reference = noun_phrases("strong teas", "strong teas", "strong men", "old men", "old teas")
    corpus = corpus_of(*noun_phrases("strong teas", "old teas", "powerful teas"))
    result = study("collocations", corpus, reference=[upload("\n".join(reference))], least=1)
    scores = [log2(2 * 5 / (3 * 3)), log2(1 * 5 / (2 * 3))]
    found = {name: row["MI"].value for name, row in result["adjective-noun"].items()}
    assert found == pytest.approx(
        {"strong tea": scores[0], "old tea": scores[1], "powerful tea": None}
    )
    assert values(result["summary"]["adjective–noun"], "Attested, %", "Mean MI") == pytest.approx(
        [200 / 3, sum(scores) / 2]
    )


def test_the_four_pairs_and_the_frame():
    corpus = corpus_of(
        "(S (NP (JJ Big) (NNS dogs)) (ADVP (RB often)) (VP (VBD dug) (PRT (RP up))"
        " (NP (NNS bones)) (PP (IN at) (NP (NN home)))))"
    )
    result = study("collocations", corpus)
    kinds = "adjective-noun", "adverb-verb", "verb-object", "subject-verb", "frames"
    assert [name for kind in kinds for name in result[kind]] == [
        "big dog", "often dig", "dig bone", "dog dig", "nsubj V prt obj obl",
    ]  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        "Il boit le vin rouge.",
        "1\tvins\tvin\tNOUN\t_\t_\t0\troot\t_\t_\n2\trouges\trouge\tADJ\t_\t_\t1\tamod\t_\t_\n",
    ],
)
def test_a_reference_in_plain_text_or_conllu(text):
    corpus = corpus_of(FRENCH, language="fr")
    result = study("collocations", corpus, reference=[upload(text)], least=1)
    assert result["adjective-noun"]["rouge vin"]["In the reference"].value == 1


def test_pronouns_match_those_of_a_reference_with_other_lemmas():
    text = "1\tIl\tlui\tPRON\t_\t_\t2\tnsubj\t_\t_\n2\tboit\tboire\tVERB\t_\t_\t0\troot\t_\t_\n"
    result = study("collocations", corpus_of(FRENCH, language="fr"), reference=[upload(text)])
    assert result["subject-verb"]["il boire"]["In the reference"].value == 1


def test_a_reference_in_another_scheme_is_refused():
    with pytest.raises(InputError, match="no pair"):
        study("collocations", corpus_of(RUNS), reference=[upload(FRENCH)])


def test_too_little_data_says_what_it_needs():
    with pytest.raises(TooLittleError, match="needs 1 word"):
        study("diversity", corpus_of("(S (. .))"))
