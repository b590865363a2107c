import random
from itertools import count

import nltk.tgrep
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.syntax import plain_matcher
from tests.trees import AWKWARD, tree
from treebank.formats.ptb import write_tree
from treebank.syntax.query import joins
from treebank.syntax.query.forest import Forest
from treebank.syntax.query.matcher import Matcher, count_by_tree
from treebank.syntax.query.parser import literal
from treebank.syntax.query.pattern import PatternError, RunawayError
from treebank.syntax.scheme import shipped_scheme
from treebank.syntax.tree import Tree

ENGLISH = shipped_scheme("en")
PHRASES, TAGS, WORDS = ["S", "NP", "NP-SBJ", "VP"], ["NN", "VB", "DT"], ["a", "b", "NP"]
SHARED = "< > << >> <, >, <- >- <: >: <<, >>, <<: . , .. ,, $ $. $, $.. $,, <2 >2 <-2 >-2".split()
ALL = [*plain_matcher.STEPS, *"<1 <2 >3 <-1 <-2 >-2 <<<2 <<<-2".split()]
ALL += ["<+(NP|VP)", ">+(!S)", ".+(NN|NP)", ",+(!@NP)"]


def random_tree(rng, depth=3):
    if depth == 0 or (depth < 3 and rng.random() < 0.4):
        return Tree(rng.choice(TAGS), word=rng.choice(WORDS))
    children = [random_tree(rng, depth - 1) for _ in range(rng.choice([1, 1, 2, 2, 3]))]
    return Tree(rng.choice(PHRASES), tuple(children))


def shared_pattern(rng, depth=2):
    """In the part of the language that Tregex and TGrep2 have in common."""
    name = rng.choice([*PHRASES, *TAGS, "a", "__", "__", "/^N/", "/P$/", "NN|VP"])
    links = [
        f"{rng.choice(['', '', '!'])}{rng.choice(SHARED)} ({shared_pattern(rng, depth - 1)})"
        for _ in range(rng.randint(depth == 2, depth))
    ]
    return f"{name} {rng.choice([' ', ' & ', ' | ']).join(links)}"


def full_pattern(rng):
    names, numbers = [], count()

    def node(depth, negated):
        if names and rng.random() < 0.35:
            text = rng.choice(["=", "=", "~", "!~", "@~"]) + rng.choice(names)
        else:
            text = rng.choice(["NP", "@NP", "!VP", "__", "__", "/^N/", "NN|S", "/^(.)/#1%i", "a"])
            if not negated and rng.random() < 0.5:
                names.append(f"n{next(numbers)}")
                text += f"={names[-1]}"
        parts = [condition(depth, negated) for _ in range(rng.randint(depth == 2, depth))]
        return f"({text} {' '.join(parts)})"

    def condition(depth, negated):
        kind = rng.random()
        if kind < 0.15:
            return "!" + condition(depth, True)
        if kind < 0.25:
            return f"?[{condition(depth, negated)}]"
        if kind < 0.35:
            return f"[{condition(depth, negated)} | {rng.choice(ALL)} NN]"
        return f"{rng.choice(ALL)} {node(depth - 1, negated)}"

    return node(2, False), names


def hits(pattern, *trees):
    forest = Forest.of(map(tree, trees), ENGLISH)
    return [forest.vocabulary.shown(s) for s in forest.symbol[Matcher(pattern).hits(forest)]]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # NLTK's use of pyparsing
def test_agrees_with_nltk_tgrep():
    rng = random.Random(1)
    trees = [random_tree(rng) for _ in range(12)]
    forest = Forest.of(trees, ENGLISH)
    theirs = [nltk.ParentedTree.fromstring(write_tree(one)) for one in trees]
    for one in theirs:  # NLTK's words are bare strings, which cannot find their relatives
        for position in one.treepositions("leaves"):
            one[position] = nltk.ParentedTree(one[position], [])
    for one in theirs:  # and it tells nodes apart by their content
        for node in one.subtrees():
            node.__class__ = Unique
    nodes = [node for one in theirs for node in one.subtrees()]
    found = 0
    for _ in range(150):
        pattern = shared_pattern(rng)
        test = nltk.tgrep.tgrep_compile(pattern)
        expected = [number for number, node in enumerate(nodes) if test(node)]
        assert Matcher(pattern).hits(forest).tolist() == expected, pattern
        found += bool(expected)
    assert found > 75


class Unique(nltk.ParentedTree):
    __eq__, __ne__, __hash__ = object.__eq__, object.__ne__, object.__hash__

    def __bool__(self):
        return True


@pytest.mark.parametrize("sign", ALL)
def test_each_relation_follows_its_definition(sign):
    rng = random.Random(2)
    trees = [random_tree(rng) for _ in range(6)]
    forest = Forest.of(trees, ENGLISH)
    for left, right in ("__", "/^N/"), ("@NP", "(__ !< a)"), ("NN|VP|b", "!S"):
        pattern = f"{left} {sign} ({right} == __=x)"
        found = Matcher(pattern).hits(forest)
        assert found.tolist() == plain_matcher.matches(pattern, trees, ENGLISH)
        named = Matcher(pattern).named(forest, found, each="x")["x"]
        assert named.tolist() == plain_matcher.matches(pattern, trees, ENGLISH, "x")


def test_agrees_with_the_plain_matcher_on_the_whole_language():
    rng = random.Random(3)
    found = 0
    for _ in range(300):
        trees = [random_tree(rng, rng.choice([2, 3])) for _ in range(2)]
        forest = Forest.from_bytes(Forest.of(trees, ENGLISH).to_bytes(), ENGLISH)
        pattern, names = full_pattern(rng)
        matcher = Matcher(pattern)
        nodes = matcher.hits(forest)
        assert nodes.tolist() == plain_matcher.matches(pattern, trees, ENGLISH), pattern
        assert matcher.named(forest, nodes)[""].tolist() == nodes.tolist(), pattern
        for name in names[-1:]:
            expected = plain_matcher.matches(pattern, trees, ENGLISH, name)
            assert matcher.named(forest, nodes, name)[name].tolist() == expected, pattern
        found += bool(len(nodes))
    assert found > 120


MARKED = (
    "(TOP (S_M (NP-SBJ (PRP$ my) (NN_S fiel→file)) (VP (VBZ is) (PP (IN in)"
    " (NP (DT_D the) (NN_S bni→bin) (-LRB- -LRB-) (CD 42)))) (. .)))"
)


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("DT_D", ["DT_D"]),
        ("NN", ["NN_S", "NN_S"]),
        ("/^NN$/ > NP", ["NN_S"]),
        ("NN_W", []),
        ("_S >> PP", ["NN_S"]),
        ("/_[DM]$/", ["S_M", "DT_D"]),
        ("@NP < !NN|PRP$", ["NP"]),
        ("NP", ["NP"]),
        ("^file", ["fiel"]),
        ("file", []),
        ("__ < ^/^(the|b)/", ["DT_D", "NN_S"]),
        ("^__", ["fiel", "the", "bni"]),
        ("PRP$ < my", ["PRP$"]),
        ("PRP$ $ NN", ["PRP$"]),
        ("IN$NP", ["IN"]),
        ("-LRB- < -LRB-", ["-LRB-"]),
        ('"(" . 42', ["("]),
        ('S <- "."', ["S_M"]),
        ("ROOT < S", ["TOP"]),
        ("_ROOT_ < S", ["TOP"]),
        ("__ > _ROOT_=top", ["S_M"]),
        ("VP | PP < IN || CD", ["VP", "PP", "CD"]),
        ("VP < DT|< VBZ", ["VP"]),
        ("@NP <... { PRP$ ; NN < fiel }", ["NP-SBJ"]),
        ("@NP <... { DT ; NN }", []),
        ("S <<# is", ["S_M"]),
        ("/(?i)^FIEL$/\n\t.. /^\\p{Nd}+$/", ["fiel"]),
        ("NP <999999999 __", []),
    ],
)
def test_descriptions_suffixes_and_corrections(pattern, expected):
    assert hits(pattern, MARKED) == expected


def test_variable_groups_find_coindexed_nodes():
    pattern = r"/^NP-SBJ-(\d+)$/#1%i : /^\*-(\d+)$/#1%i"
    passive = "(S (NP-SBJ-{} (NN it)) (VP (VBN seen) (NP (-NONE- *-1))))"
    assert hits(pattern, passive.format(1), passive.format(2)) == ["NP-SBJ-1"]


@pytest.mark.parametrize("word", [*AWKWARD[:-1], '"', "a/b", "__", "a b", '"a"', "^a", "|"])
def test_any_word_can_be_spelled_as_a_description(word):
    forest = Forest.of([Tree("X", word=word), Tree("X", word="other")], ENGLISH)
    assert Matcher(f"(X < {literal(word)})").hits(forest).tolist() == [0]


def test_counts_the_structures_of_l2sca():
    clause = """S|SINV|SQ [> ROOT <, (VP <# VB) | <# MD|VBZ|VBP|VBD
        | < (VP [<# MD|VBP|VBZ|VBD | < CC < (VP <# MD|VBP|VBZ|VBD)])]"""
    unit = "S|SBARQ|SINV|SQ > ROOT | [$-- S|SBARQ|SINV|SQ !>> SBAR|VP]"
    expected = {
        "ROOT !> __": [1, 1, 1, 1],
        "VP > S|SINV|SQ": [3, 2, 0, 0],
        "MD|VBZ|VBP|VBD > (SQ !< VP)": [0, 0, 1, 0],
        clause: [3, 1, 1, 0],
        f"FRAG > ROOT !<< ({clause})": [0, 0, 0, 1],
        unit: [1, 1, 1, 0],
        f"FRAG > ROOT !<< ({unit})": [0, 0, 0, 1],
        f"SBAR < ({clause})": [2, 0, 0, 0],
        f"S|SBARQ|SINV|SQ [> ROOT | [$-- S|SBARQ|SINV|SQ !>> SBAR|VP]] << (SBAR < ({clause}))": [
            1,
            0,
            0,
            0,
        ],
        "ADJP|ADVP|NP|VP < CC": [0, 0, 0, 1],
        "NP !> NP [<< JJ|POS|PP|S|VBG | << (NP $++ NP !$+ CC)]": [0, 0, 0, 1],
        "SBAR [<# WHNP | <# (IN < That|that|For|for) | <, S] & [$+ VP | > VP]": [2, 0, 0, 0],
        "S < (VP <# VBG|TO) $+ VP": [0, 1, 0, 0],
    }
    trees = [
        "(ROOT (S (NP (PRP I)) (VP (VBP think) (SBAR (IN that) (S (NP (PRP he)) (VP (VBD said)"
        " (SBAR (S (NP (PRP it)) (VP (VBZ works))))))))))",
        "(ROOT (S (S (VP (VBG Running))) (VP (VBZ helps))))",
        "(ROOT (SQ (VBZ Is) (NP (PRP it)) (ADJP (JJ good))))",
        "(ROOT (FRAG (NP (JJ Good) (NN tea) (CC and) (NN cake))))",
    ]
    counts = count_by_tree(list(expected), Forest.of(map(tree, trees), ENGLISH))
    assert dict(zip(expected, counts.T.tolist(), strict=True)) == expected


@pytest.mark.parametrize(
    ("pattern", "caret", "cause"),
    [
        ("", "^", "is missing"),
        ("NP < ", "     ^", "is missing"),
        ("NP VP", "   ^", "a relation"),
        ("NP < (VP < NN", "     ^", "closing )"),
        ("NP [< VP NN]", "         ^", "closing ]"),
        ("NP < VP)", "       ^", "closes nothing"),
        ("NP < /a(b/", "         ^", "regular expression is faulty"),
        ("NP < /ab", "     ^", "closing /"),
        ("NP < =x", "      ^", "no earlier node"),
        ("NP=x < NN=x", "          ^", "two nodes"),
        ("NP !< NN=x", "         ^", "cannot be named"),
        ("NP < NN | NNS", "        ^", "no spaces"),
        ("NP <0 NN", "    ^", "counted from 1"),
        ("/a/#1%i", "    ^", "no group 1"),
        ("/((a{999}){999}){999}/", "^", "repeats too much"),
        ("(" * 99, " " * 40 + "^", "nested deeper"),
    ],
)
def test_a_fault_gets_a_caret(pattern, caret, cause):
    with pytest.raises(PatternError) as caught:
        Matcher(pattern)
    assert cause in caught.value.cause
    assert caught.value.caret == f"{pattern}\n{caret}"


PIECES = [*ALL, *'NP __ a ( ) [ ] ! ? & | @ ^ = ~ =x ~x / /a/ /(/ #0%i <... { ; } " \\ 0'.split()]


@given(st.lists(st.sampled_from([*PIECES, " ", " NP "]) | st.text(max_size=2), max_size=12))
def test_any_text_is_matched_or_refused_with_a_place(pieces):
    for pattern in "".join(pieces), "NP=x " + " ".join(pieces):
        try:
            assert len(hits(pattern, MARKED)) <= 24
        except PatternError as error:
            assert 0 <= error.at <= len(pattern)


def test_a_runaway_expression_is_stopped():
    with pytest.raises(RunawayError, match="ran away"):
        hits("/^(a|aa|a?)+\\1(?<!a)$/", f"(NN {'a' * 80})")


def test_a_runaway_pattern_is_stopped():
    wide = f"(S {'(NN a) ' * 300})"
    with pytest.raises(RunawayError, match="too many ways"):
        hits("S << __=a << __=b << __=c << (__ .. =a .. =b .. =c)", wide)
    matcher = Matcher("NP < NN", seconds=-1)
    with pytest.raises(RunawayError, match="stopped after"):
        matcher.hits(Forest.of([tree(wide)], ENGLISH))


def test_too_many_pairs_at_once_are_taken_in_parts(monkeypatch):
    monkeypatch.setattr(joins, "MAX_PAIRS", 20)
    assert len(hits("NP < (NN=a $+ NN) <, =a", *["(NP (NN a) (NN b))"] * 50)) == 50


def test_stored_heads_give_way_to_other_rules():
    data = Forest.of([tree("(NP (DT a) (NN b))")], ENGLISH).to_bytes()
    pattern = Matcher("NP <# NN")
    assert len(pattern.hits(Forest.from_bytes(data, ENGLISH))) == 1
    assert len(pattern.hits(Forest.from_bytes(data, shipped_scheme("und")))) == 0
