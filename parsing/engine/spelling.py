"""Likely misspellings and capitalisation errors in a text, with their corrections."""

import re
from collections.abc import Iterator
from itertools import islice
from math import log
from typing import NamedTuple

from parsing.engine.lexicon import Lexicon, load_lexicon
from parsing.engine.tokenising import conventions_of, skeleton, tokenise
from treebank.syntax.alignment import bare
from treebank.syntax.scheme import Scheme
from treebank.syntax.tree import MAX_TOKENS

MAX_CORRECTIONS = 4
MAX_HINTS = 50
COMMON = 3000  # a rank
_ELIDING = tuple("aeiouyh")
_WORD = re.compile(r"[^\W\d_]{1,30}(?:['-][^\W\d_]{1,30}){0,3}'?")
_CODE = re.compile(r"`[^`]{1,200}`|(?<!\S)--?\w[\w-]*|[\w.]{1,80}(?:\(\)|=\S+)")
_STOP = re.compile(r"[.!?]|[!?]+")


class Hint(NamedTuple):
    start: int
    end: int
    suffix: str
    corrections: list[str]


class Speller:
    """A lexicon, with the words that a scheme adds to it."""

    def __init__(self, lexicon: Lexicon, scheme: Scheme) -> None:
        self._lexicon, self._scheme = lexicon, scheme
        self._conventions = rules = conventions_of(scheme)
        listed = (*scheme.known_words, *rules.clitics, *rules.elisions, *rules.whole)
        self._listed = {word.lower() for word in listed}
        self._splits = {entry.replace(" ", "") for entry in rules.splits}
        self._abbreviations = (
            rules.abbreviations | rules.titles | rules.units | rules.hyphen_prefixes
        )

    def knows(self, word: str) -> bool:
        """Is this a word, capitals aside? Two or three small letters are not taken for a name."""
        word = skeleton(word)
        lower = word.lower()
        if lower in self._listed:
            return True
        found = self._lexicon.spelling(lower) or self._lexicon.spelling(lower.replace("oe", "œ"))
        if found is None and "-" in word.strip("-"):
            prefixes = self._conventions.hyphen_prefixes
            return all(self.knows(part) or part in prefixes for part in lower.split("-") if part)
        return found is not None and (found.islower() or word != lower or len(word) > 3)

    def hints(self, text: str) -> Iterator[Hint]:
        code = [range(*match.span()) for match in _CODE.finditer(text)]
        opens = True
        for start, end in self._words(text):
            word = skeleton(text[start:end])
            if _WORD.fullmatch(word) and not any(start in part for part in code):
                if spellings := self._spellings(word, opens):
                    cased = (_capital(s) if opens or word[0].isupper() else s for s in spellings)
                    yield Hint(start, end, "S", list(dict.fromkeys(cased))[:MAX_CORRECTIONS])
                elif capitalised := self._capitalised(word, opens):
                    yield Hint(start, end, "C", [capitalised.replace("'", _apostrophe(text))])
            if any(map(str.isalnum, word)) or word in ("...", "…"):
                opens = False
            elif _STOP.fullmatch(word) and text[end : end + 1].isspace():
                opens = True

    def _words(self, text: str) -> list[tuple[int, int]]:
        """The tokens, with those that the tokeniser cut out of one run of letters joined again."""
        spans: list[tuple[int, int]] = []
        for start, end in tokenise(text, self._scheme)[:MAX_TOKENS]:
            if spans and spans[-1][1] == start and text[start - 1 : start + 1].isalnum():
                start = spans.pop()[0]
            spans.append((start, end))
        return spans

    def _spellings(self, word: str, opens: bool) -> list[str]:
        lower = word.lower()
        if "'" in word or lower in self._listed:
            return []
        if lower in self._splits and (contractions := list(self._contractions(lower))):
            return [form.upper() if word.isupper() else form for _, form in contractions[:1]]
        if word[1:] != lower[1:]:
            return []  # acronyms and names in camel case are the writer's business
        if self.knows(word) or lower in self._abbreviations:
            return []
        if lower in self._scheme.shortenings and (word.islower() or len(word) > 2):
            return [self._scheme.shortenings[lower]]
        if len(word) < 2:
            return []
        near = sorted(
            [*self._lexicon.nearest(lower), *self._contractions(lower), *self._run_together(lower)],
            key=lambda pair: pair[0] + 0.09 * log(self._rank(pair[1])),
        )
        if not near or not self._is_likely(word, *near[0], opens):
            return []
        return [spelling for _, spelling in near]

    def _rank(self, spelling: str) -> int:
        """Of several words, the longest one's."""
        return self._lexicon.rank(max(re.split("[ ']", spelling), key=len))

    def _is_likely(self, word: str, slips: float, meant: str, opens: bool) -> bool:
        """Short words and names are near to some word by chance, so they must be nearer."""
        allowed = min(0.3 + len(word) / 6, 1.6) - 0.03 * log(self._rank(meant))
        if word[0].isupper():
            if not slips and (not opens or word[1:] == meant[1:]):
                return False  # a foreign name, or a capital that goes without its accent
            allowed *= 0.8 if opens else 0.35
        return slips <= allowed

    def _contractions(self, word: str) -> Iterator[tuple[float, str]]:
        """`dont` as `don't`, and `lhomme` as `l'homme`."""
        for clitic in sorted(self._conventions.clitics):
            stem = word.removesuffix(clitic.replace("'", ""))
            if "'" in clitic and stem != word and self.knows(stem):
                yield 0.9, (self._capitalised(stem, opens=False) or stem) + clitic
        for elision in sorted(self._conventions.elisions):
            rest = word.removeprefix(elision[:-1])
            if rest != word and bare(rest).startswith(_ELIDING) and self.knows(rest):
                yield 0.5, elision + rest

    def _run_together(self, word: str) -> Iterator[tuple[float, str]]:
        """`alot` as `a lot`. Two content words are more often a compound that the lexicon lacks."""
        small = self._conventions.joiners | self._conventions.openers
        for at in range(1, len(word) - 1):
            halves = word[:at], word[at:]
            common = (half in small or self._lexicon.rank(half) < COMMON for half in halves)
            if not small.isdisjoint(halves) and all(common):
                yield 0.7 if halves[0] in small else 1.0, " ".join(halves)

    def _capitalised(self, word: str, opens: bool) -> str:
        """The word with the capitals that it lacks, if it lacks any."""
        if not word.islower():
            return ""
        if _capital(word) in self._conventions.always_capitalised:
            return _capital(word)
        found = self._lexicon.spelling(word)
        if found and found != word and len(word) > 3 and word not in self._listed:
            return found
        is_word = self.knows(word) or "'" in word
        return _capital(word) if opens and is_word else ""


def _capital(word: str) -> str:
    return word[0].upper() + word[1:]


def _apostrophe(text: str) -> str:
    return "’" if "’" in text else "'"


def speller_for(scheme: Scheme) -> Speller | None:
    lexicon = load_lexicon(scheme.lexicon)
    return Speller(lexicon, scheme) if lexicon else None


def spelling_hints(text: str, scheme: Scheme) -> list[Hint]:
    """In reading order, with offsets in code points. A scheme without a lexicon gives none."""
    speller = speller_for(scheme)
    return list(islice(speller.hints(text), MAX_HINTS)) if speller else []
