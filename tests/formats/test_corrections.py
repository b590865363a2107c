import pytest
from hypothesis import given

from parsing.engine.tokenising import tokens_of
from tests.trees import plain_trees, tree
from treebank.formats.jsonl import from_data, to_data
from treebank.formats.parallel import with_corrections
from treebank.formats.ptb import parse_tree, write_tree
from treebank.syntax.errors import InputError
from treebank.syntax.scheme import shipped_scheme


def recover(marked, text):
    bare = parse_tree(write_tree(marked))
    return with_corrections(bare, text, tokens_of(text, shipped_scheme("en")))


@pytest.mark.parametrize(
    ("leaves", "text"),
    [
        ("(X_C i→I) (X_S m→'m) (X here)", "I'm here"),
        ("(X_W do→does) (X_S nt→n't)", "doesn't"),
        ("(X_S afterI→after) (X_D I) (X_X I) (X_W go→went) (X_D .)", "after I went."),
        ("(X_B a→ab) (X_B b) (X_B c→cde) (X_B d) (X_B e)", "ab cde"),
        ("(X_B well→well-known) (X_B known) (X_I ppl→people)", "well-known people"),
        ("(X_W a→b) (X_W b→a) (-NONE- *) (X_W ,→.)", "b a."),
        ("(X_D The) (X_B web→website) (X_B site) (X died)", "The web site died"),
        ("(X_X lol)", ""),
    ],
)
def test_corrected_forms_are_recovered_from_the_text(leaves, text):
    marked = tree(f"(ROOT (S {leaves}))")
    assert recover(marked, text) == marked


@pytest.mark.parametrize("text", ["the", "a file", "the big file"])
def test_a_text_that_does_not_fit_is_refused(text):
    with pytest.raises(InputError, match="does not fit"):
        recover(tree("(NP (DT the) (NN_S fiel))"), text)


@given(plain_trees)
def test_json_is_lossless(some):
    assert from_data(to_data(some)) == some


@pytest.mark.parametrize(
    "data",
    [
        [],
        {"label": "NP"},
        {"label": "NP", "children": []},
        {"label": "N N", "word": "a"},
        {"label": "NN_S", "word": "a"},
        {"label": "NN", "word": " "},
        {"label": "NN", "word": "\ud800"},
        {"label": "NN", "word": 3},
        {"label": "NN", "word": "a", "suffix": "M"},
        {"label": "NN", "word": "a", "suffix": ["S"]},
        {"label": "NN", "word": "a", "correction": "b"},
        {"label": "NN", "word": "a", "children": []},
        {"label": "NP", "suffix": "S", "children": [{"label": "NN", "word": "a"}]},
    ],
)
def test_malformed_json_trees_are_refused(data):
    with pytest.raises(InputError):
        from_data(data)
