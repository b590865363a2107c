import gzip
import io
import re

import conllu
import nltk
import pytest
from hypothesis import given

from parsing.engine.lemmas import analyse
from tests.trees import plain_trees, tree
from treebank.formats import m2, ptb, trees, writers
from treebank.formats.escapes import unescape
from treebank.formats.sources import MAX_LINE, File, Source
from treebank.syntax import marks
from treebank.syntax.errors import InputError

MARKED = tree(
    "(ROOT (S_M (NP-SBJ (DT_D The) (JJ_D old) (NN_B fire→firewall) (NN_B wall)) (VP (VBZ_S iz→is)"
    " (VBZ_X is) (NP (-NONE- *)) (ADJP (JJ a|b))) (. .)))"
)


def file_of(data, name="f"):
    return File(name, lambda: io.BytesIO(data))


def written(format_, *some, **fields):
    return "".join(writers.write(format_, [(one, fields) for one in some], analyse))


def read(source, **options):
    return [one for record in trees.read(source, **options) for one in record.trees]


@pytest.mark.parametrize("format_", ["ptb", "indented", "jsonl", "tiger"])
@given(plain_trees)
def test_awkward_leaves_survive_each_tree_format(format_, some):
    assert read(file_of(written(format_, some, some).encode())) == [some, some]


@pytest.mark.parametrize("format_", ["jsonl", "tiger"])
def test_marks_and_corrections_survive(format_):
    assert read(Source("f", written(format_, MARKED))) == [MARKED]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_file_is_streamed_alike_however_it_was_saved(ending, encoding, pack):
    lines = [f"é👍 {number}" for number in range(20_000)]
    assert list(file_of(pack(ending.join(lines).encode(encoding))).lines()) == lines


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"(A (X a))\n" * 9000 + b"(A (X \xe9))", "line 9001: this is not UTF-8"),
        ("(A (X a))".encode("utf-16-le"), "UTF-16 without its byte-order mark"),
        (gzip.compress(b"(A (X a))\n" * 99)[:-9], "cannot be unpacked"),
        (gzip.compress(b"(" * (MAX_LINE + 9), 1), "longer than the limit"),
        (b"\n\n", "it is empty"),
        (b"<html></html>", "not TIGER-XML"),
        (b"<corpus>\n<s>", "line 2: this is not sound XML"),
        (b'<!DOCTYPE c [<!ENTITY a "b">]><c>&a;</c>', "declares entities"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, message):
    with pytest.raises(InputError, match=message):
        read(file_of(data))


def tiger_file(terminals, **phrases):
    words = "".join(f'<t id="{word}" word="{word}" pos="X"/>' for word in terminals)
    nodes = "".join(
        f'<nt id="{name}" cat="{name}">{"".join(f"<edge idref={to!r}/>" for to in edges)}</nt>'
        for name, edges in phrases.items()
    )
    return Source("f", f"<corpus><s><graph>{words}{nodes}</graph></s></corpus>")


def test_tiger_punctuation_goes_from_the_root_to_the_phrase_around_it():
    (found,) = read(tiger_file("a,bc.", N="ba", S="Nc", VROOT="S,."))
    assert ptb.write_tree(found) == "( (S (N (X a) (X ,) (X b)) (X c)) (X .))"


@pytest.mark.parametrize(
    ("phrases", "message"),
    [
        ({"N": "ac", "S": "Nb"}, "crossing branches"),
        ({"N": "aS", "S": "Nb"}, "a cycle"),
        ({"N": "ab", "S": "Nbc"}, "two parents"),
        ({"S": "abcd"}, "“d” is not in the sentence"),
    ],
)
def test_a_tiger_graph_that_is_no_tree_is_reported(phrases, message):
    with pytest.raises(InputError, match=f"f, line 1: .*{message}"):
        read(tiger_file("abc", **phrases))


def test_other_tools_tiger_files(corpora):
    (found,) = read(File.at(corpora / "tiger-xml/simple-sentence.xml"))
    assert found == tree("(ROOT (S (NP (DT This)) (VP (VBZ is) (NP (DT a) (NN test))) (. .)))")
    with pytest.raises(InputError, match=r"line 45: the node “s1_t1” has two parents"):
        read(File.at(corpora / "tiger-xml/sampleCorpus1.xml"))


def test_m2_has_an_edit_for_each_mark():
    edits = re.findall(r"A (.*)\|\|\|REQUIRED", written("m2", MARKED, tree("(A (X a))")))
    assert edits == [
        "0 0|||M:D|||The old",
        "0 2|||R:B|||firewall",
        "2 3|||R:S|||is",
        "3 4|||U:X|||",
        "-1 -1|||noop|||-NONE-",
    ]
    (entry,) = m2.read_entries(written("m2", MARKED).splitlines())
    assert (entry.tokens, entry.corrected) == (
        marks.tokens(MARKED),
        marks.tokens(marks.corrected(MARKED)),
    )


def test_m2_edits_give_the_published_corrections(corpora):
    entries = m2.read_entries(File.at(corpora / "jfleg/dev.ref.m2").lines(), "0", on_fault=print)
    texts = (corpora / "jfleg/dev.ref0").read_text("utf-8").lower().splitlines()
    wanted = {"".join(text.split()) for text in texts}
    given_ = ["".join(entry.corrected).lower() for entry in entries if entry.corrected]
    assert sum(text in wanted for text in given_) > 0.9 * len(given_) > 500


def test_conllu_is_read_by_its_own_library():
    fields = {"document": "d", "text": "fire wall iz is a|b.", "metadata": {"L1": "fr"}}
    (sentence,) = conllu.parse(written("conllu", MARKED, **fields))
    assert sentence.metadata == {
        "newdoc id": "d",
        "sent_id": "1",
        "L1": "fr",
        "text": fields["text"],
    }
    assert [(word["form"], word["xpos"], word["misc"]) for word in sentence[2:5]] == [
        ("iz", "VBZ", {"CorrectForm": "is", "Mark": "S"}),
        ("is", "VBZ", {"Mark": "X"}),
        ("a|b", "JJ", {"SpaceAfter": "No"}),
    ]


def test_chunks_are_the_minimal_phrases():
    some = tree(
        "(ROOT (S (NP-SBJ (DT a) (NN b)) (VP (VB c) (NP (-NONE- *))) (PP (IN d) (NP (NN e)))))"
    )
    assert written("chunks", some) == "a DT B-NP\nb NN I-NP\nc VB B-VP\nd IN O\ne NN B-NP\n\n"


def test_latex_keeps_text_as_text():
    text = written("latex", tree(r"(A (PRP$ \input{x}) (, ]%👍))"))
    assert r"[{PRP\$} [{\textit{\textbackslash{}input\{x\}}}" in text
    assert r"{\textit{]\%\unusual{1F44D}{👍}}}" in text


@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        ("masc/*.mrg", 32_050),
        ("mctb/*.cleaned.txt", 4000),
        ("gum/*/*.ptb", 11_799),
        ("craft/*.tree.gz", 30_830),
        ("sequoia/*.mrg", 2790),
    ],
)
def test_every_real_tree_is_written_back_with_its_labels_and_leaves(corpora, pattern, count):
    total = 0
    for file in map(File.at, corpora.glob(pattern)):
        found = read(file)
        total += len(found)
        text = written("ptb", *found)
        assert read(Source("again", text)) == found
        spelled = re.sub("-U200A-", "", text)  # CRAFT has words with a hair space inside
        assert "".join(spelled.split()) == "".join("".join(file.lines()).split())
        for some in found[::40]:
            theirs = nltk.Tree.fromstring(ptb.write_tree(some))
            assert list(map(unescape, theirs.leaves())) == some.words()
        assert read(Source("xml", written("tiger", *found[::40]))) == found[::40]
    assert total == count
