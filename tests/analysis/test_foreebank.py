from itertools import product

import pytest

from analysis.core.files import read_corpus
from analysis.core.parses import Model
from analysis.core.study import TooLittleError
from parsing.engine.seen import record_seen
from parsing.engine.suffix_tagger import SuffixTagger
from tests.analysis.support import corpus_of, study
from tests.trees import tree
from treebank.formats.sources import File, Source
from treebank.syntax.scheme import shipped_scheme

EN = shipped_scheme("en")
FLAWED = "(S (NP (PRP_C she→She)) (VP (VBD opened) (NP (DT_D the) (NN_S fiel→file))) (._D .))"
BROKEN = "(S_M (NP (NN_B anti→antivir) (NN_B vir)) (VP (VBZ works) (VBZ_X works)) (. .))"
CLEAN = "(S (NP (PRP She)) (VP (VBZ works)) (. .))"
NOUNS = "printer driver scanner router window folder laptop screen mouse cable".split()
VERBS = "opened moved fixed cleaned tested dropped".split()


def posts():
    """Sixty sentences with errors that no lexicon shows: `them` for `the`, or no full stop."""
    return [
        f"(S (NP (PRP We)) (VP (VBD {verb}) (NP {'(DT the)' if at % 2 else '(DT_W them→the)'}"
        f" (NN {noun}))) (.{'' if at % 3 else '_D'} .))"
        for at, (verb, noun) in enumerate(product(VERBS, NOUNS))
    ]


class Flat(Model):
    """Puts one S over the tokens, and an NP over `the` and its noun."""

    def parse(self, requests):
        for _, tokens in requests:
            leaves = " ".join(f"(NN {token})" for token in tokens)
            yield tree(f"(S {leaves})".replace("(NN the) (NN file)", "(NP (NN the) (NN file))"))


def test_suffix_rates_lengths_and_edit_distance():
    found = study("errors", corpus_of(FLAWED, BROKEN, CLEAN))
    rates = {name[0]: row["Rate, %"].value for name, row in found["suffixes"].items()}
    token = 100 / 11
    assert rates == pytest.approx(
        {"D": 2 * token, "X": token, "W": 0, "S": token, "C": token, "B": 2 * token, "I": 0}
        | {"M": 100 / 3}
    )
    row = found["sentences"]["All sentences"]
    assert row["Mean edit distance"].value == pytest.approx((4 / 5 + 4 / 5 + 0) / 3)
    assert (row["Mean length"].value, row["Greatest length"].value) == (11 / 3, 5)
    assert [*row["Greatest length"].sentences] == [2]
    nouns = found["tags"]["NN"]
    assert [nouns[key].value for key in ("Leaves", "S", "B", "With a suffix, %")] == [3, 1, 2, 100]


def test_unknown_words_against_a_reference_or_a_parser():
    corpus = corpus_of((FLAWED, {"L1": "fr"}), (CLEAN, {"L1": "de"}))
    oov = study("errors", corpus, by="L1", reference=Source("news", CLEAN))["oov"]
    assert [row["Of tokens, %"].value for row in oov.values()] == [50, 0, 100]
    assert [*study("errors", corpus)["unknown"]] == ["fiel"]


def test_uploaded_output_scores_as_evalb_has_it(corpora):
    corpus = read_corpus([File.at(corpora / "mctb/forum.cleaned.txt")], EN)
    names = ["inorder", "inorder_bert"]
    files = [File.at(corpora / f"mctb/parser-output/mctb_forum.{one}", one) for one in names]
    found = study("parsers", corpus, parser=[], output=files)
    assert [round(row["F1"].value, 2) for row in found["scores"].values()] == [77.41, 86.73]
    gain = found["differences"]["inorder_bert less inorder"]["Difference in F1"]
    assert gain.low < gain.value == pytest.approx(9.32, abs=0.01) and gain.p < 0.001


def test_output_is_found_in_any_order_with_other_quotes_and_tokens():
    quoted = '(S (`` ") (VP (VB Go) (NP (NN on-line))))'
    output = "(S (`` ``) (VP (VB Go) (NP (IN on) (HYPH -) (NN line))))\n" + CLEAN
    corpus = corpus_of(CLEAN, FLAWED, quoted)
    found = study("parsers", corpus, parser=[], output=[Source("mine", output)])
    assert [found["scores"]["mine"][key].value for key in ("Sentences", "F1")] == [2, 100]
    assert [*found["left-out"]["mine has no tree for it"]["Sentences"].sentences] == [2]


def test_a_model_is_not_scored_on_what_it_has_learnt(tmp_path):
    record_seen(tmp_path, [["she", "works", "."]], "")
    found = study("parsers", corpus_of(FLAWED, BROKEN, CLEAN), parser=[Flat("M", str(tmp_path))])
    assert found["scores"]["M"]["Sentences"].value == 2
    assert [*found["left-out"]["M was trained on it"]["Sentences"].sentences] == [3]


def test_the_gain_from_each_kind_of_correction():
    """Each gold tree has an S, two NPs and a VP. The parser needs both D and S for an NP."""
    missing = "(S (NP (PRP We)) (VP (VBD got) (NP (DT_D the) (NN file))))"
    corpus = corpus_of(FLAWED, missing, "(S (UH_X lol))", "(S (NN_S fiel))")
    found = study("corrections", corpus, parser=Flat("flat", ""))
    row = found["gain"]["All sentences"]
    assert [row[key].value for key in ("Original F1", "Corrected F1")] == [40, 100 * 8 / 12]
    gains = {name[0]: row["Gain over all"].value for name, row in found["kinds"].items()}
    assert gains == pytest.approx({"D": 100 * 6 / 11 - 40, "S": 0, "C": 0})
    assert len(found["left-out"]) == 2
    with pytest.raises(TooLittleError, match="needs 2 sentences with corrections, and has 0"):
        study("corrections", corpus_of(CLEAN, CLEAN), parser=Flat("flat", ""))


def test_the_tagger_learns_errors_that_spelling_misses():
    corpus = corpus_of(*posts())
    found = study("suffixes", corpus, folds=2)
    scores = {
        name[0]: (row["In gold"].value, row["F1"].value) for name, row in found["suffixes"].items()
    }
    assert scores == {"D": (20, 100), "W": (30, 100), "A": (50, 100)}
    assert found["hints"]["Spelling hints"]["F1"].value == 0
    hints = SuffixTagger(corpus.products["suffix tagger"]).hints("We moved them keyboard", EN)
    assert hints == [(9, 13, "W", ["the"]), (14, 22, "D", ["keyboard."])]


def test_a_tagger_that_is_no_better_is_not_offered():
    corpus = corpus_of(
        *(
            one.replace("(PRP We)", "(PRP_C we→We)").replace("_W them→", " ").replace("_D", "")
            for one in posts()
        )
    )
    found = study("suffixes", corpus, folds=2)
    assert found["hints"]["Spelling hints"]["F1"].value == 100
    assert corpus.products == {"suffix tagger": None}


def test_cross_validation_trains_each_condition_without_its_test_sentences(
    tiny_encoder, monkeypatch
):
    from parsing.engine.training import trainer

    taught, train = [], trainer.train

    def watched(model, corpora, *arguments, **options):
        taught.append((len(corpora[0].trees), "DT_W" in model.tags))
        train(model, corpora, *arguments, **options)

    monkeypatch.setattr(trainer, "train", watched)
    base = Source("news", "\n".join([CLEAN] * 3 + posts()[1:2] + posts()[5:6]))
    settings = {"base": base, "encoder": str(tiny_encoder), "folds": 2, "copies": 3, "epochs": 1}
    found = study("training", corpus_of(*posts()), **settings)
    sizes = (5 + 29, 5 + 3 * 29, 29)
    assert taught == [(5, False), *((n, s) for n in sizes for s in (False, False, True, True))]
    assert [row["Sentences"].value for row in found["scores"].values()] == [58] * 7
    assert "Base + 3 copies of gold, with suffixes" in found["suffixes"]
    assert found["left-out"]["The base treebank has it"]["Sentences"].value == 2


def test_without_a_base_treebank_the_base_is_the_parser(tiny_encoder, tmp_path):
    corpus = corpus_of(*posts())
    found = study("training", corpus, conditions=["base", "alone"], encoder=str(tmp_path))
    assert [*found["scores"]] == ["Base"]  # that folder holds no encoder
    as_shipped = study("parsers", corpus)["scores"]["en"]["F1"].value
    assert found["scores"]["Base"]["F1"].value == pytest.approx(
        as_shipped, abs=2
    )  # int8 against floats
