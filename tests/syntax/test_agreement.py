from collections import Counter

import numpy as np
import pytest

from tests.trees import tree
from treebank.syntax.agreement import NONE, Choices, Comparison, Reading, kappa, suffix_confusions
from treebank.syntax.bootstrap import MANY, Sample, estimate, share
from treebank.syntax.parseval import Rules, score
from treebank.syntax.scheme import shipped_scheme

RULES = Rules.of(shipped_scheme("en"))


def read(brackets):
    return Reading(tree(brackets))


def test_brackets_over_the_same_words_are_paired():
    ours = "(S (NP (NP (NN a))) (VP (VB b) (PRT (RP c))) (NP (-NONE- *)) (. .))"
    theirs = "(S (NP (NN a)) (ADJP (JJ b) (ADVP (RB c)) (X (NN .))))"
    compared = Comparison(read(ours), read(theirs), RULES)
    assert compared.counts == score(tree(ours), tree(theirs), RULES)
    assert compared.labels == Counter(
        [("S", "S"), ("NP", "NP"), ("NP", NONE), ("VP", "ADJP"), ("ADVP", "ADVP")]
    )
    assert compared.unlabelled_matched == 4
    assert compared.tags == [("NN", "NN"), ("VB", "JJ"), ("RP", "RB")]
    assert compared.by_label()["NP"][:3] == (1, 2, 1)


def test_suffixes_are_paired_by_place():
    ours = read("(S_M (DT_D the) (NN_S a→b) (NN_X c) (NN d))")
    theirs = read("(S (NN_W a→b) (DT_D the) (NN_X c) (NN d))")
    assert suffix_confusions(ours, theirs) == Counter(
        [("M", NONE), ("D", NONE), (NONE, "D"), ("S", "W"), ("X", "X")]
    )


def test_a_tree_is_carried_to_other_tokens_only_over_the_same_text():
    reading = read("(S (NP (PRP I)) (VP (MD cannot)))")
    assert reading.over(["I", "can", "not"]).tokens == ["I", "can", "not"]
    assert reading.over(["I", "can"]) is None


def test_kappa_equals_its_definition():
    first, second = np.random.default_rng(0).choice(3, (2, 200), p=[0.7, 0.2, 0.1])
    second[:120] = first[:120]
    chance = sum((first == k).mean() * (second == k).mean() for k in range(3))
    marked = (np.bincount(side)[1:, None] for side in (first, second))  # 0 is no mark
    found = kappa(Choices(np.array([200]), np.array([(first != second).sum()]), *marked))
    assert found == pytest.approx(((first == second).mean() - chance) / (1 - chance))


@pytest.mark.parametrize("size", [60, 5 * MANY])
def test_intervals_cover_the_truth(size):
    random, covered = np.random.default_rng(0), 0
    for _ in range(300):
        lengths = random.integers(3, 30, size)
        rows = np.column_stack([random.binomial(lengths, random.beta(8, 2, size)), lengths])
        _, low, high = estimate(share(*Sample.of(rows).resampled()), size)
        covered += low < 80 < high
    assert 0.89 < covered / 300 < 0.99
