import nltk
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.trees import plain_trees, tree
from treebank.formats import ptb
from treebank.formats.text import decode, lines_of
from treebank.syntax.errors import InputError


@given(plain_trees)
def test_both_layouts_come_back_the_same(some):
    for text in ptb.write_tree(some), ptb.write_indented(some):
        assert list(ptb.read_trees(lines_of(text))) == [some]


@given(plain_trees)
def test_nltk_reads_the_same_leaves(some):
    theirs = nltk.Tree.fromstring(ptb.write_tree(some))
    assert [ptb.unescape(word) for word in theirs.leaves()] == some.words()


@given(st.text("()AB _SM\n", max_size=30))
def test_any_text_is_read_or_refused(text):
    try:
        found = list(ptb.read_trees(lines_of(text)))
    except InputError as error:
        assert 1 <= error.line <= len(lines_of(text))
    else:
        assert all(one.words() for one in found)


def test_wrappers_and_layouts_are_kept_apart():
    text = "( (S (NP (NN a))\n\t(VP (VB b))))\n\n(TOP (X c)) (NP\u00a0(NN d\u200ae))\n"
    found = list(ptb.read_trees(lines_of(text)))
    assert [(one.label, one.words()) for one in found] == [
        ("", ["a", "b"]),
        ("TOP", ["c"]),
        ("NP", ["d\u200ae"]),
    ]


@pytest.mark.parametrize(
    ("given_", "stored"),
    [
        ("(ROOT (S (NN_M a) (NN b)))", "(ROOT (S_M (NN a) (NN b)))"),
        ("(ROOT (S (NN_S_M a)))", "(ROOT (S_M (NN_S a)))"),
        ("(ROOT (NP_M (NN a)) (NP (NN b)))", "(ROOT (S_M (NP (NN a)) (NP (NN b))))"),
    ],
)
def test_m_moves_to_the_top_phrase(given_, stored):
    assert ptb.write_tree(tree(given_)) == stored


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("(S (X a))\n(S (X b)\n(S (X c))", 2, "lacks 1 closing bracket"),
        ("(ROOT (X a)\n(ROOT (X b)))", 1, "lacks 1 closing bracket"),
        ("(S (X a))\n(S\n (X b)))", 3, "closing bracket too many"),
        ("(S\n (X a b))", 2, "“a” has no POS tag"),
        ("hello", 1, "outside any tree"),
        ("(S (X))", 1, "needs both a label and a word"),
        ("(NP_S (X a))", 1, "belongs on a POS tag"),
        ("(S " * 5000 + "(X a)" + ")" * 5000, 1, "deeper than the limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_named_with_its_line(text, line, cause):
    with pytest.raises(InputError, match=f"^f, line {line}: .*{cause}"):
        list(ptb.read_trees(lines_of(text), "f"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_files_decode_alike(encoding):
    assert decode("é’👍\r\n".encode(encoding)) == "é’👍\r\n"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"\xef\xbb\xbfa\nd\xe9j\xe0", "line 2: this is not UTF-8"),
        (b"PK\x03\x04\x00", "binary"),
    ],
)
def test_what_is_not_text_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        decode(data, "f")


PIECES = ["(", "(", ")", ")", " ", " (", "A", "b", '"', "\\", "\n", "_S", "é", "-LRB-", " -RRB-"]


@given(st.lists(st.sampled_from(PIECES)))
@example(["-LRB- -LRB-) (-RRB- -RRB-"])
@example(['A ,"-LRB-'])
def test_the_quick_reading_never_differs_from_the_careful_one(pieces):
    for text in "".join(pieces), f"(A (B b) ({''.join(pieces)}))":
        if quick := ptb._parse_plain(text):
            assert ptb._parse(text, "", 1) == [quick]


@pytest.mark.parametrize(
    "faulty",
    [
        "(ROOT (S (X b)",
        "(S (X b)",
        "(S (X b)))",
        "( (S (NP (X b))\n     (VP (X b))",
        "( (S (NP (X b))))\n     (VP (X b))\n     (X b)))",
        "(S\n  (NP (X b)\n  (VP (X b)))",
        "b b b",
    ],
)
def test_reading_can_go_on_after_a_fault_and_takes_nothing_from_it(faulty):
    wrapped = faulty.startswith(("(ROOT", "( ("))
    sound = "(ROOT (X a))\n" if wrapped else "(S (X a))\n"
    faults = []
    entries = ptb.read_entries(lines_of(f"{sound}{faulty}\n{sound * 2}"), "f", faults.append)
    assert [one.words() for entry in entries for one in entry.trees] == [["a"]] * 3
    assert len(faults) == 1 and faults[0].line >= 2


def test_a_tree_need_not_be_indented():
    assert len(list(ptb.read_trees(lines_of("(S (NP (X a))\n(VP (X b))\n\n(X c))")))) == 1
