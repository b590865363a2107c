from itertools import combinations

import numpy as np
import pytest

from parsing.engine.advice import MAX_SPANS, advise
from parsing.engine.chart import chains_of
from parsing.engine.loading import load_parser
from parsing.engine.parser import THRESHOLD, Chart, Parser
from parsing.engine.readings import readings_of
from tests.trees import tree
from treebank.syntax.scheme import shipped_scheme

LENGTH = 5
SPANS = list(combinations(range(LENGTH + 1), 2))
WHOLE = (0, LENGTH)


class Toy(Parser):
    def _probabilities(self, words):
        raise NotImplementedError


TOY = Toy("toy", ["N"], [(), ("A",)])


def chart_of(chances):
    rows = [[1 - chances.get(span, 0), chances.get(span, 0)] for span in SPANS]
    return Chart(np.ones((LENGTH, 1), np.float32), SPANS, np.array(rows, np.float32))


def is_tree(spans):
    return not any(a < c < b < d for (a, b), (c, d) in combinations(sorted(spans), 2))


INNER = [span for span in SPANS if span != WHOLE and span[1] - span[0] > 1]
TREES = [{WHOLE, *some} for n in range(4) for some in combinations(INNER, n) if is_tree(some)]


@pytest.mark.parametrize("seed", range(40))
def test_the_best_reading_is_the_best_of_all_trees_and_rivals_are_other_trees(seed):
    random = np.random.default_rng(seed)
    chances = dict(zip(INNER, random.random(len(INNER)) ** 2, strict=True)) | {WHOLE: 1}
    best, *rivals = readings = readings_of(TOY, chart_of(chances))
    gain = lambda spans: sum(chances[span] - THRESHOLD for span in spans)  # noqa: E731
    assert set(best.brackets) == max(TREES, key=gain)
    assert rivals
    assert all(set(rival.brackets) in TREES for rival in rivals)
    assert len({frozenset(reading.brackets) for reading in readings}) == len(readings)
    shares = [reading.p for reading in readings]
    assert shares == sorted(shares, reverse=True)
    assert sum(shares) == pytest.approx(1)


def test_a_parser_torn_between_any_two_trees_offers_both():
    """Where each bracket of either tree crosses one of the other, as rival attachments do."""
    tried = 0
    for one, other in combinations(TREES, 2):
        sides = (one - other, other - one), (other - one, one - other)
        if all(
            own and not any(is_tree([a, b]) for a in own for b in rival) for own, rival in sides
        ):
            chances = {span: 0.7 * (span in one) + 0.3 * (span in other) for span in SPANS}
            best, *rivals = readings_of(TOY, chart_of(chances))
            assert set(best.brackets) == one
            assert other in [set(rival.brackets) for rival in rivals]
            tried += 1
    assert tried > 50


def test_a_certain_parser_offers_nothing_else():
    assert len(readings_of(TOY, chart_of({WHOLE: 1, (0, 2): 0.99, (1, 3): 0.01}))) == 1


def test_both_attachments_of_a_prepositional_phrase_are_offered():
    parser, words = load_parser("en"), "She saw the man on the hill .".split()
    readings = readings_of(parser, parser.chart(words))
    assert readings[0].brackets == chains_of(parser.parse(words).tree)
    assert {(2, 7) in reading.brackets for reading in readings} == {True, False}


def test_advice_counts_extra_and_broken_tokens_but_not_missing_ones():
    marked = tree(
        "(ROOT (S (UH_X um) (DT_D The) (NN_B fire→firewall) (NN_B wall) (-NONE- *) (VBZ works)))"
    )
    advice = advise(load_parser("en"), marked, "The firewall works", shipped_scheme("en"))
    assert [tags[0][0] for tags in advice["tags"]] == ["UH", "NN", "NN", "VBZ"]
    assert advice["readings"][0]["brackets"] == [[0, 4, ["S"]], [0, 3, ["NP"]], [3, 4, ["VP"]]]
    likeliest = {(start, end): chains[0][0] for start, end, chains in advice["spans"]}
    assert likeliest[1, 3] == likeliest[0, 3] == ["NP"]


def test_advice_on_a_long_sentence_is_bounded():
    parser, words = load_parser("en"), "the dog saw a cat and".split() * 15
    advice = advise(parser, parser.parse(words).tree, " ".join(words), shipped_scheme("en"))
    assert len(advice["spans"]) == MAX_SPANS
    given = {(start, end) for start, end, _ in advice["spans"]}
    assert all((start, end) in given for start, end, _ in advice["readings"][0]["brackets"])
