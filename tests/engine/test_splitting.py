import textwrap
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.tokenising import accuracy, read_paragraphs
from parsing.engine.splitting import PUNKT_FOLDER, split_text
from parsing.engine.tokenising import is_blank
from parsing.engine.training import punkt
from tests.engine.test_tokenising import EN, FR, schemes, texts
from treebank.syntax.errors import InputError
from treebank.syntax.tree import MAX_TOKENS


def sentences(text, scheme=EN):
    return [[text[start:end] for start, end in spans] for spans in split_text(text, scheme)]


def check(example, scheme=EN):
    """In an example, ¶ stands right before each sentence but the first."""
    text = example.replace("¶", "")
    found = [text[spans[0][0] : spans[-1][1]] for spans in split_text(text, scheme)]
    assert found == [sentence.strip() for sentence in example.split("¶")]


@pytest.mark.parametrize(
    "example",
    [
        "It crashed.¶Later it came back.¶it runs.",
        "it died. ¶tried again. ¶nothing",
        "Help!!! ¶why?? ¶Nobody knows",
        "It runs. :) ¶Many thanks! 🎉🎉 ¶Bye",
        "That fixed it :D ¶Now for the rest",
        '"It runs." ¶"Really?" she asked. ¶(It did.) ¶“Good.” ¶Done',
        "Dr. Oak and J. R. Elm met in the U.S. on Jan. 5 at 3 p.m. sharp.",
        "We moved to the U.S. ¶The move was hard.",
        "Bring cables, plugs, etc. and a fan, e.g. The Blower.",
        "It hung... no idea why... ¶Maybe heat.",
        'It says "wait."¶Then nothing.',
        "It costs 20. ¶it was 10.",
        "1. Open it. ¶2. Shut it.",
        "Look at https://example.org/a ¶It helps",
        "Posted 04/05/2020 10:30 AM ¶Same here",
        "Open report(2).doc now.",
        "It broke.\u200b ¶Then it worked.",
    ],
)
def test_english_stops(example):
    check(example)


@pytest.mark.parametrize(
    "example",
    [
        "Ça marche ? ¶Mme Roy et M. Blanc disent que oui ! ¶tant mieux",
        "« Il est lent. » ¶Personne ne répond. ¶« Pourquoi ? » dit-il.",
        "Voir p. 12, cf. Dupont, etc. ¶Ensuite on verra.",
        "Il a planté.¶Depuis, rien.",
    ],
)
def test_french_stops(example):
    check(example, FR)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "example",
    [
        "a thought with the\n \t\n¶next paragraph",
        "This sentence was wrapped\nover two lines.",
        "this one was wrapped\nover two lines too.",
        "Yesterday I wrote to\nMaria about it.",
        "my phone died\n¶any ideas\n¶thanks",
        "The screen stays black\n¶Tried a new cable\n¶No change",
        "Things I tried:\n¶- a reboot\n¶- a new cable\n¶1) this\n¶2) that",
        "Hi all,\n¶My fan is loud.\n¶Thanks,\n¶Sam\n¶--\n¶sent from a phone",
        "> is it plugged in\n¶of course it is.",
    ],
)
def test_line_breaks(example, newline):
    check(example.replace("\n", newline))


@pytest.mark.parametrize("width", range(24, 100, 5))
def test_wrapping_prose_changes_nothing(width):
    prose = (
        "Last week I moved my old Windows laptop over to Linux Mint because Sam Oak said it "
        "would run faster - and it does. Since Tuesday, though, Firefox drops the Bluetooth "
        "link whenever I open Google Maps or play 2 videos at once. Has anyone seen this?"
    )
    assert sentences(textwrap.fill(prose, width)) == sentences(prose)


def test_a_final_abbreviation_gives_up_its_stop_in_english_only():
    assert sentences("Fans etc. The end")[0] == ["Fans", "etc", "."]
    assert sentences("Vis etc. La fin", FR)[0] == ["Vis", "etc."]


def test_an_endless_sentence_is_cut_at_a_pause():
    found = sentences("word " * 700 + "; " + "word " * 1500)
    assert [len(sentence) for sentence in found] == [701, MAX_TOKENS, 500]


@pytest.mark.parametrize(
    "unit", ["a", ".", "@", "a.", "A.", "a@", "a-", "'s", "/a", ". ", "a\n", "🇫"]
)
def test_long_runs(unit):
    found = sentences(unit * 5000)
    assert "".join(map("".join, found)) == unit.strip() * 5000
    assert max(map(len, found)) <= MAX_TOKENS


@given(texts, schemes)
def test_sentences_cover_the_text(text, scheme):
    found = sentences(text, scheme)
    assert all(sentence and all(sentence) for sentence in found)
    assert "".join(map("".join, found)) == ("" if is_blank(text) else "".join(text.split()))


@given(texts, schemes, st.sampled_from(["\r\n", "\r"]))
def test_line_endings_make_no_difference(text, scheme, newline):
    text = text.replace("\r", "")
    assert sentences(text.replace("\n", newline), scheme) == sentences(text, scheme)


@given(texts, texts, schemes)
def test_a_blank_line_ends_a_sentence(first, second, scheme):
    for spans in split_text(f"{first}\n\n{second}", scheme):
        assert spans[-1][1] <= len(first) or spans[0][0] > len(first)


def test_a_language_needs_no_punkt_parameters():
    check("Il Sig. Neri parte. ¶Torna domani.", replace(EN, tokenising={"titles": ["Sig"]}))


def test_unknown_punkt_parameters_are_refused():
    with pytest.raises(InputError, match="en, fr"):
        sentences("Hello", replace(EN, tokenising={"punkt": "de"}))


def test_accuracy_on_web_text(corpora):
    paragraphs = read_paragraphs(corpora / "ud-english-ewt/en_ewt-ud-dev.conllu.gz")
    token_f1, sentence_f1 = accuracy(paragraphs, lambda text: split_text(text, EN))
    assert token_f1 >= 98.7
    assert sentence_f1 >= 86


@pytest.mark.parametrize(("language", "read"), [("en", punkt.english), ("fr", punkt.french)])
def test_the_shipped_parameters_can_be_rebuilt(corpora, language, read):
    for name, lines in punkt.train(read(corpora)).items():
        assert (PUNKT_FOLDER / language / name).read_text("utf-8").splitlines() == lines
