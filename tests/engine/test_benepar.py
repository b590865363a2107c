import shutil

import pytest

from parsing.engine.loading import load_parser
from treebank.formats.ptb import parse_tree
from treebank.syntax.errors import InputError
from treebank.syntax.tree import rooted

pytestmark = pytest.mark.filterwarnings("ignore:.*arg_constraints")


@pytest.fixture
def parser(tiny_benepar):
    return load_parser(f"benepar:{tiny_benepar}")


@pytest.mark.parametrize(
    "text", ["Go", "It does n't start .", "the big dog sees a cat , and the cat runs"]
)
def test_the_tree_is_the_one_that_benepar_gives(parser, tiny_benepar, text):
    import benepar

    theirs = benepar.Parser(str(tiny_benepar)).parse(benepar.InputSentence(words=text.split()))
    assert parser.parse(text.split()).tree == rooted(parse_tree(str(theirs)))


@pytest.mark.parametrize("name", ["en", "benepar"])
def test_both_backends_give_the_whole_chart(request, name):
    backend = load_parser(name) if name == "en" else request.getfixturevalue("parser")
    chart = backend.chart(["It", "works", "."])
    assert sorted(chart.spans) == [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]
    assert (chart.tags.shape, chart.chains.shape) == (
        (3, len(backend.tags)),
        (6, len(backend.chains)),
    )
    assert [*chart.chains.sum(1), *chart.tags.sum(1)] == pytest.approx([1] * 9, abs=1e-4)


@pytest.mark.parametrize(
    "words",
    [["\u200b"], ["a", "\u200b"], ["x" * 5000, ":)"], ["unbelievable"] * 60, ["a"] * 1000],
    ids=["invisible", "ends invisible", "long word", "many subwords", "many words"],
)
def test_what_crashes_benepar_gets_a_chart(parser, words):
    chart = parser.chart(words, floor=0.99)
    assert len(chart.tags) == len(words) and (0, len(words)) in chart.spans
    assert parser.decode(words, chart).tree.words() == words


def test_a_checkpoint_with_position_ids_loads(parser, tiny_benepar, tmp_path):
    import torch

    old = shutil.copytree(tiny_benepar, tmp_path / "old")
    weights = torch.load(old / "benepar_model.bin")
    extra = {"pretrained_model.embeddings.position_ids": torch.arange(512)[None]}
    torch.save(weights | extra, old / "benepar_model.bin")
    assert load_parser(f"benepar:{old}").parse(["a", "b"]) == parser.parse(["a", "b"])


def test_a_wrong_name_or_folder_is_explained(tiny_benepar, tmp_path):
    with pytest.raises(InputError, match="neither a folder nor one of benepar_en3"):
        load_parser("benepar:benepar_xx")
    with pytest.raises(InputError, match="cannot be loaded"):
        load_parser(f"benepar:{tmp_path}")
