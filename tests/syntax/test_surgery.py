import random

import numpy as np
import pytest

from benchmarks.search_slips import plant
from parsing.engine.training.corpus import read_file, simplified
from tests.syntax.test_query import ENGLISH, random_tree
from tests.trees import tree
from treebank.formats.ptb import write_tree
from treebank.syntax.errors import InputError
from treebank.syntax.query.consistency import findings
from treebank.syntax.query.forest import NONE, Forest, numbered
from treebank.syntax.query.matcher import Matcher
from treebank.syntax.query.remedies import pattern_for, remedy
from treebank.syntax.query.surgery import ACTIONS, PLACES, Operation, operate
from treebank.syntax.query.words import precedents, words_pattern
from treebank.syntax.tree import rooted

SAW = "(VP (V saw) (NP-OBJ (D a) (N_S mna→man) (PP (P with) (N it))) (NP (-NONE- *)))"


def fix(one, pattern, operation, node="a", other="b"):
    forest, matcher = Forest.of([one], ENGLISH), Matcher(pattern)
    names = matcher.named(forest, matcher.hits(forest), node)
    others = names.get(other, np.full(len(names[node]), NONE))
    return operate(one, operation, zip(names[node], others, strict=True))


@pytest.mark.parametrize(
    ("pattern", "operation", "old", "new"),
    [
        ("@NP=a < D", Operation("relabel", "X"), "NP-OBJ", "X-OBJ"),
        ("@NP=a < D", Operation("relabel", "X", keep_functions=False), "NP-OBJ", "X"),
        ("@NP=a < D", Operation("relabel", "NP-TMP"), "NP-OBJ", "NP-TMP"),
        ("mna=a", Operation("relabel", "X"), "N_S", "X_S"),
        ("PP=a", Operation("delete"), "(PP (P with) (N it))", "(P with) (N it)"),
        ("-NONE-=a", Operation("delete"), " (NP (-NONE- *))", ""),
        ("NP=a", Operation("delete"), "(NP (-NONE- *))", "(-NONE- *)"),
        ("it=a", Operation("insert", "X"), "(N it)", "(X (N it))"),
        ("a=a . mna=b", Operation("insert", "X"), "(D a) (N_S mna→man)", "(X (D a) (N_S mna→man))"),
        (
            "PP=a >: X | >- @NP=b",
            Operation("move", place="after"),
            " (PP (P with) (N it)))",
            ") (PP (P with) (N it))",
        ),
        ("V=a $+ @NP=b", Operation("move", place="first"), "(V saw) (NP-OBJ", "(NP-OBJ (V saw)"),
        (
            "-NONE-=a ,, PP=b",
            Operation("move", place="last"),
            "it))) (NP (-NONE- *))",
            "it) (-NONE- *)))",
        ),
    ],
)
def test_operations(pattern, operation, old, new):
    assert fix(rooted(tree(SAW)), pattern, operation) == rooted(tree(SAW.replace(old, new)))


@pytest.mark.parametrize(
    ("pattern", "operation", "cause"),
    [
        ("ROOT=a", Operation("delete"), "ROOT"),
        ("V=a", Operation("delete"), "token cannot be deleted"),
        ("-NONE-=a", Operation("relabel", "N"), "empty element"),
        ("V=a . D=b", Operation("insert", "X"), "cross"),
        ("D=a , V=b", Operation("move", place="before"), "order of the words"),
        ("VP=a << PP=b", Operation("move", place="last"), "into itself"),
        ("D=a , V=b", Operation("move", place="last"), "nothing can stand there"),
    ],
)
def test_refusals(pattern, operation, cause):
    with pytest.raises(InputError, match=cause):
        fix(rooted(tree(SAW)), pattern, operation)


def test_a_name_stands_for_each_node_that_it_can():
    fixed = fix(tree("(ROOT (NP (JJ a) (JJ b)))"), "NP < JJ=a", Operation("relabel", "X"))
    assert write_tree(fixed) == "(ROOT (NP (X a) (X b)))"


def test_no_operation_changes_the_words_or_leaves_an_empty_phrase():
    rng, done = random.Random(0), 0
    for _ in range(2000):
        before = rooted(random_tree(rng))
        numbers = range(len(numbered(before)))
        hits = [(rng.choice(numbers), rng.choice(numbers)) for _ in range(rng.randint(1, 2))]
        operation = Operation(rng.choice([*ACTIONS]), "X", rng.choice([*PLACES]))
        try:
            after = operate(before, operation, hits)
        except InputError:
            continue
        assert (after.label, after.words()) == ("ROOT", before.words())
        assert all(node.children or node.word for node in after.nodes())
        done += 1
    assert done > 500


def everything(trees):
    return Forest.of(trees, ENGLISH), np.ones(len(trees), bool)


USUAL = "(ROOT (S (NP (PRP I)) (VP (VBP see) (NP (DT the) (NN dog)) (S (VP (TO to) (VB go))))))"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("NN dog", "VB dog"),
        ("(NP (DT", "(PP (DT"),
        ("(NP (DT the) (NN dog))", "(DT the) (NN dog)"),
        ("(NP (PRP I))", "(PRP I)"),
        ("(NN dog)", "(NX (NN dog))"),
        ("(S (VP (TO to) (VB go)))", "(VP (TO to) (VB go))"),
        ("(S (VP (TO to) (VB go)))", "(S (TO to) (VB go))"),
        ("(S (VP (TO to) (VB go)))", "(S (X (VP (TO to) (VB go))))"),
    ],
)
def test_a_finding_leads_to_its_tree_and_to_the_fix(old, new):
    usual, odd = tree(USUAL), tree(USUAL.replace(old, new))
    (found,) = findings([everything([usual, usual]), everything([odd, usual])], 10)
    assert (found.trees, found.odd_count, found.usual_count) == ([2], 1, 3)
    forest = Forest.of([usual, odd], ENGLISH)
    here, there = (pattern_for(found.words, side, is_tag=found.is_tag) for side in found[2:4])
    assert [forest.tree_of(Matcher(one).hits(forest)).tolist() for one in (there, here)] == [
        [0],
        [1],
    ]
    assert fix(odd, here, *remedy(found.words, found.odd, found.usual)) == usual


def test_one_against_one_is_listed_once_and_marked_words_are_not():
    trees = [tree(f"(ROOT ({tag} there))") for tag in ("EX", "RB", "PRP$_W")]
    (found,) = findings([everything(trees)], 10)
    assert {*found.odd, *found.usual} == {"EX", "RB"}


def test_planted_slips_come_first(corpora):
    trees = simplified(
        one for path in sorted(corpora.glob("sequoia/*.mrg")) for one in read_file(path)
    )
    slips = plant(trees, random.Random(1))
    first = findings([everything(trees)], 20)
    assert sum(any(slips.get(at) == one.words for at in one.trees) for one in first) >= 10


def test_precedents_show_what_lies_within_the_words():
    trees = [
        "(ROOT (NP-SBJ-1 (DT The) (NN dog)))",
        "(ROOT (S (NP-SBJ (DT the) (NP (-NONE- *)) (NN dog)) (VB ran)))",
        "(ROOT (NP (DT the) (NP (NN dog) (NN house))))",
        "(ROOT (DT the))",
        "(ROOT (NN dog))",
    ]
    found = precedents(["the", "dog"], [everything([*map(tree, trees)])])
    assert [one[:2] for one in found] == [
        ("(NP-SBJ (DT the) (NN dog))", 2),
        ("(DT the) (NN dog)", 1),
    ]
    assert found[1].example == (0, 2)


@pytest.mark.parametrize(
    ("words", "count"),
    [("LOOK* up", 1), ("up it's", 1), ("*", 4), ("a/b", 1), ("look", 0), ("VB", 0), ("(.", 0)],
)
def test_words_are_found_across_empty_elements_and_missing_tokens(words, count):
    one = tree("(S (VB looked) (NP (-NONE- *)) (RP up) (NN it’s) (NN a/b))")
    assert len(Matcher(words_pattern(words.split())).hits(Forest.of([one], ENGLISH))) == count
