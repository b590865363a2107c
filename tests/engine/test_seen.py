import pytest

from analysis.core.parses import Model
from parsing.engine.tokenising import tokens_of
from parsing.engine.training.corpus import read_file
from treebank.syntax import marks
from treebank.syntax.scheme import shipped_scheme


@pytest.mark.parametrize(
    ("language", "name"), [("en", "masc/letters.mrg"), ("fr", "sequoia/annodis.er.mrg")]
)
def test_a_shipped_model_knows_its_trees_as_published_and_as_text(corpora, language, name):
    model, scheme = Model("", language), shipped_scheme(language)
    sentences = [marks.tokens(tree) for tree in read_file(corpora / name)[:300]]
    long = [tokens for tokens in sentences if sum(map(str.isalpha, tokens)) > 4]
    assert len(long) > 200 and all(map(model.has_seen, long))
    texts = (" ".join(tokens).replace("_", " ") for tokens in long if "<" not in "".join(tokens))
    known = [model.has_seen(tokens_of(text, scheme)) for text in texts]
    assert sum(known) > 0.98 * len(known)
    assert not any(model.has_seen([*tokens, "too"]) for tokens in long)


def test_a_stock_phrase_is_new_to_a_shipped_model():
    assert not Model("", "en").has_seen(["Thank", "you", "!", "!", "!"])
