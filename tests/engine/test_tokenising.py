import subprocess
import sys
import unicodedata
from dataclasses import replace
from itertools import accumulate, pairwise

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from parsing.engine.tokenising import conventions_of, is_blank, tokenise, tokeniser_for
from treebank.syntax.errors import InputError
from treebank.syntax.scheme import shipped_scheme

EN, FR = shipped_scheme("en"), shipped_scheme("fr")
PIECES = [
    *"aB1 .!?,:'’\"()-/\\@#<>_\n\r\t\xa0\x00\u0301\u200b\u200d\ufe0f\u0600İ👍🏽🇫🇷",
    *["n't", "gonna", "etc.", "No.", "l'", "-il", "www.", "http://", ":)", "The", "\n\n"],
]
texts = st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
schemes = st.sampled_from([EN, FR])


def words(text, scheme=EN):
    return [text[start:end] for start, end in tokenise(text, scheme)]


def check(example, scheme):
    """In an example, ¦ marks a cut where the text has no space."""
    assert words(example.replace("¦", ""), scheme) == example.replace("¦", " ").split()


@pytest.mark.parametrize(
    "example",
    [
        "See https://example.net/x?id=7&p=2¦, or (¦www.example.org/a_(b)¦)¦.",
        "Write to first.last+tag@mail.example.com¦!",
        "example.com/some-page and forum.example.co.uk work",
        r"Open D:\Games\save-1.dat¦, \\server\share or %APPDATA%\App\ now",
        "Edit /etc/hosts¦, ~/.bashrc¦, ./run.sh¦, __init__.py and src/main.py¦.",
        "Both v10.0.3 and 192.168.0.1 reject notes.txt¦, 2.JPG and any .zip",
        "Call System.Text.Json from C# or C++ or .NET",
        "Ask <UserName> or @some_one about #updates in r/linux",
        "ok :) :-( ;P xD <3 T_T ^_^ -_- o_O great¦:D",
        "I do¦n't¦, he ca¦n’t¦, we wo¦nt¦, they CAN¦NOT¦, i¦m gon¦na",
        "You should¦n't¦'ve hit Ann¦’s or the boys¦' keys at six o'clock",
        "its well and ill and were",
        "A well¦-¦made non-stop e-mail to re-install",
        "It is $¦1,299.50 or 15¦% off at 10:30¦pm on 12/03/2021 for 16¦GB",
        "The 3rd mp3 of the 1990s¦, pages 10¦-¦20¦, call 555-0100",
        "Prof. J. Oak of the U.S. wrote No. 5¦, e.g. this",
        "I said no¦. So did I¦. Fine",
        "Cables¦, plugs¦, etc¦.",
        "It broke¦.¦Then it worked¦.¦it did",
        "wait¦...¦what¦?!? no¦!!! a¦--¦b",
        '"¦Hi¦" (¦twice¦) “¦so¦” [¦sic¦]',
        "w/ or w/o AT&T and¦/¦or I/O¦, sh*t",
        "nice¦👍🏽¦👨‍👩‍👧¦🇫🇷¦🇬🇧¦1️⃣¦ok",
        "\ufeffHi\u200b¦, soft\xadware",
    ],
)
def test_english(example):
    check(example, EN)


@pytest.mark.parametrize(
    "example",
    [
        "L'¦écran qu’¦on m'¦a vendu jusqu'¦ici",
        "Marche¦-t-il ? Est¦-ce vrai ? Donnez¦-le¦-moi ce jour¦-là",
        "aujourd'hui quelqu’un vient¦, c'est-à-dire peut-être au rendez-vous du week-end",
        "Celui-ci coûte 19 000 € ou 3,50¦€ ou 12¦km à 14h30",
        "Mme Roy et M. Blanc¦, p. 12¦, n°¦5¦, etc.",
        "«¦Ça plante¦» et « d'¦accord »",
        "Ça plante¦.¦c'¦est tout",
    ],
)
def test_french(example):
    check(example, FR)
    check(unicodedata.normalize("NFD", example), FR)


@pytest.mark.parametrize("text", ["", " \n\t", "\u200b \ufeff"])
def test_nothing_visible_gives_no_token(text):
    assert words(text) == []


@given(texts, schemes)
def test_tokens_cover_the_text_once_in_order(text, scheme):
    spans = tokenise(text, scheme)
    assert all(start < end for start, end in spans)
    assert all(left[1] <= right[0] for left, right in pairwise(spans))
    assert "".join(words(text, scheme)) == ("" if is_blank(text) else "".join(text.split()))


@given(texts, schemes)
def test_clusters_stay_whole_and_invisible_characters_attach(text, scheme):
    for chunk in text.split():
        edges = set(accumulate(map(len, regex.findall(r"\X", chunk))))
        for start, end in tokenise(chunk, scheme):
            assert end in edges
            assert not is_blank(chunk[start:end])


def test_a_third_language_is_only_data():
    italian = replace(EN, tokenising={"elisions": ["dell'"], "titles": ["Sig"]})
    check("Il Sig. Neri dell'¦ufficio nord-est¦.", italian)
    check("don't stop¦.", replace(EN, tokenising={}))


def test_rules_are_cached_by_content():
    copy = replace(EN, tokenising=dict(reversed(EN.tokenising.items())))
    assert tokeniser_for(conventions_of(copy)) is tokeniser_for(conventions_of(EN))


@pytest.mark.parametrize(
    "table", [{"titels": []}, {"titles": "Dr"}, {"titles": [""]}, {"split_hyphens": "no"}]
)
def test_a_bad_table_names_its_key(table):
    with pytest.raises(InputError, match=next(iter(table))):
        tokenise("Hello", replace(EN, tokenising=table))


def test_tokenising_does_not_load_nltk(pytestconfig):
    script = (
        "import sys, parsing.engine.splitting, parsing.engine.tokenising as t\n"
        "from treebank.syntax.scheme import shipped_scheme\n"
        "t.tokenise('One. Two.', shipped_scheme('en'))\n"
        "assert 'nltk' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=pytestconfig.rootpath)
