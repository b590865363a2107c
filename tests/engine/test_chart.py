from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parsing.engine.chart import best_spans, build_tree, chains_of, within_depth
from parsing.engine.features import span_number, spans_of
from tests.trees import plain_trees
from treebank.formats.ptb import parse_tree, write_tree
from treebank.syntax.tree import Tree

spans = st.tuples(st.integers(0, 6), st.integers(1, 5)).map(lambda pair: (pair[0], sum(pair)))


def nested(chosen):
    return not any(a < c < b < d for a, b in chosen for c, d in chosen)


@given(st.dictionaries(spans, st.floats(0.01, 1), max_size=8))
def test_decoding_finds_what_enumeration_finds(gains):
    subsets = (some for size in range(len(gains) + 1) for some in combinations(gains, size))
    best = max(sum(map(gains.get, some)) for some in subsets if nested(some))
    chosen = best_spans(gains)
    assert nested(chosen) and len(set(chosen)) == len(chosen)
    assert sum(map(gains.get, chosen)) == pytest.approx(best)


@given(plain_trees)
def test_spans_rebuild_the_tree(some):
    assert build_tree(some.leaves(), chains_of(some)) == some


def test_spans_are_numbered_in_order():
    assert [span_number(start, end, 5) for start, end in spans_of(5).T] == list(range(15))


def test_no_parse_is_too_deep_to_read_back():
    chains = within_depth({(start, 1000): ("S", "VP") for start in range(1000)})
    deep = build_tree([Tree("X", word="a")] * 1000, chains)
    assert len(parse_tree(write_tree(deep)).words()) == 1000
