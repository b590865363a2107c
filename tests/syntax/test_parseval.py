import numpy as np
import pytest
from hypothesis import given

from tests.trees import plain_trees, tree
from treebank.syntax.bootstrap import f1_estimates
from treebank.syntax.parseval import Rules, UnscorableError, score
from treebank.syntax.scheme import shipped_scheme

RULES = Rules.of(shipped_scheme("en"), shipped_scheme("fr"))


@pytest.mark.parametrize(
    ("gold", "test", "counts"),
    [
        ("(ROOT (NP (NP (NN a))))", "( (NP (NN a)))", (1, 2, 1, 0)),
        ("(S (NP-SBJ (-NONE- *)) (VP=2 (VB go)))", "(TOP (S (VP (VB go))))", (2, 2, 2, 0)),
        (
            "(S (VP (VB go) (PRT (RP up))) (. .))",
            "(S (VP (VB go) (ADVP (RB up)) (. .)))",
            (3, 3, 3, 0),
        ),
        ("(SENT (VN (V va)) (PONCT !))", "(SENT (VN (V va) (PONCT !)))", (2, 2, 2, 0)),
        ("(S (A (X a) (X b)) (X c))", "(S (X a) (A (X b) (X c)))", (1, 2, 2, 1)),
        ("(S (NP (NN a)) (: -))", "(S (NP (NN a) (HYPH -)))", (2, 2, 2, 0)),
        ("(S (NP (NN a)) (HYPH -))", "(S (NP (NN a) (: -)))", (1, 2, 2, 0)),
    ],
)
def test_matched_gold_test_and_crossing(gold, test, counts):
    assert score(tree(gold), tree(test), RULES)[:4] == counts


def test_other_words_cannot_be_scored():
    with pytest.raises(UnscorableError, match="“b” against the end"):
        score(tree("(S (X a) (X b))"), tree("(S (X a))"), RULES)


@given(plain_trees)
def test_a_tree_matches_itself(some):
    counts = score(some, some, RULES)
    assert counts.matched == counts.gold == counts.test
    assert (counts.crossing, counts.tags) == (0, counts.words)


@pytest.mark.parametrize("times", [1, 25])
def test_the_interval_matches_plain_resampling(times):
    rows = {(8, 10, 10): 30 * times, (3, 9, 5): 20 * times, (20, 20, 20): 10 * times}
    sentences = np.array([row for row, n in rows.items() for _ in range(n)])
    sums = sentences[np.random.default_rng(1).integers(60 * times, size=(2000, 60 * times))].sum(1)
    expected = np.percentile(200 * sums[:, 0] / (sums[:, 1] + sums[:, 2]), [2.5, 97.5])
    (estimate,) = f1_estimates(rows)
    assert estimate.value == pytest.approx(200 * 500 / (680 + 600))
    assert estimate[1:] == pytest.approx(expected, abs=0.8 / times**0.5)


def test_a_difference_is_paired():
    first, _, difference = f1_estimates({(1, 9, 9, 1, 9, 9): 5, (9, 9, 9, 9, 9, 9): 5})
    assert first.low < first.high
    assert difference == (0, 0, 0)


def test_too_little_gives_no_figure():
    assert f1_estimates({(0, 0, 0): 3}) == [None]
    assert f1_estimates({(1, 2, 2): 1}) == [(50, None, None)]
