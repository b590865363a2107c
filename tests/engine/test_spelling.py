from dataclasses import replace

import pytest

from parsing.engine.spelling import spelling_hints
from treebank.syntax.scheme import shipped_scheme


def hints(text, scheme):
    found = spelling_hints(text, scheme)
    return [f"{text[hint.start : hint.end]}>{hint.corrections[0]}/{hint.suffix}" for hint in found]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "We definately recieved it.", ["definately>definitely/S", "recieved>received/S"]),
        ("en", "Teh end", ["Teh>The/S"]),
        ("en", "so i left london. then", ["so>So/C", "i>I/C", "london>London/C", "then>Then/C"]),
        ("en", "It helps alot, but I DONT care", ["alot>a lot/S", "DONT>DON'T/S"]),
        ("en", "Yes, im here, pls wait", ["im>I'm/S", "pls>please/S"]),
        ("en", "The colour of the e-mail, e.g. blue, isn’t gonna do... so it can’t", []),
        ("en", "Ask Kowalczyk at bob@exmaple.com or http://exmaple.com/teh @recieve #teh", []),
        ("en", "Run `teh recieve`, getUsr, fiel.txt, recv() or --verbos on the NVMe", []),
        ("fr", "Le systeme est tres lent.", ["systeme>système/S", "tres>très/S"]),
        ("fr", "Oui, jai vu la france.", ["jai>j'ai/S", "france>France/C"]),
        ("fr", "L’Etat connait-il aujourd’hui l'oeuvre, à deux kilomètres ?", []),
        ("und", "teh", []),
    ],
)
def test_hints(language, text, expected):
    assert hints(text, shipped_scheme(language)) == expected


def test_a_project_can_add_words():
    scheme = shipped_scheme("en")
    assert hints("The pirnter", scheme)
    assert hints("The pirnter", replace(scheme, known_words=["pirnter"])) == []
