"""Split text into sentences: Punkt judges full stops, and rules cover the habits of forums."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import regex

from parsing.engine.tokenising import (
    EMOJI,
    EMOTICON,
    Conventions,
    Span,
    conventions_of,
    is_blank,
    listed,
    skeleton,
    tokeniser_for,
)
from treebank.syntax.errors import InputError
from treebank.syntax.scheme import Scheme
from treebank.syntax.tree import MAX_TOKENS

PUNKT_FOLDER = Path(__file__).parent / "punkt"
_ANY_ABBREVIATION = "##abbreviation##"  # how Punkt is shown one that the scheme lists

_NEWLINE = r"(?>\r\n|[\n\r\v\x85\u2028])"
_LINE_BREAK = re.compile(_NEWLINE)
_PARAGRAPH_BREAK = re.compile(rf"{_NEWLINE}[^\S\n\r\v\x85\u2028]*+{_NEWLINE}|[\f\u2029]")
_SMILEY = regex.compile(rf"{EMOJI}|{EMOTICON}")
_LIST_MARK = re.compile(r"(?:[-*+•·–—]|\(?(?:\d\d?|[a-z])\)|\d\d?\.)\s")
_LINK = re.compile(r"[a-z]{2,12}://.|www\..|[\w.+-]{1,64}+@.")
_TIME_STAMP = re.compile(r"\d++/\d++/\d++ \d++:[\d:]++ [A-Z]{2,4}")
_RULED_LINE = re.compile(r"([-=_*~#+])\1+")

_STOPS = ".!?…‼⁇⁈⁉。！？؟।"
_CLOSERS = frozenset(")]}”»›")
_OPENERS = frozenset("([{“«‹‘")
_QUOTES = frozenset(['"', "'", "''", "*", "**", "_"])  # these close only when set tight
_PAUSES = frozenset(",;:")
_BEFORE_LIST_NUMBER = frozenset(":*(")

_WRAP_WIDTHS = range(55, 121)  # the widths at which editors and mail programs wrap
_FULL_LINE = 0.85  # the share of the width at which a line may have been wrapped
_NEARBY_LINES = 3
_GREETING_TOKENS = 4


def split_text(text: str, scheme: Scheme) -> Iterator[list[Span]]:
    """Each sentence as the half-open offsets of its tokens, reading a paragraph at a time."""
    conventions = conventions_of(scheme)
    tokeniser = tokeniser_for(conventions)
    _check_punkt_name(conventions.punkt)
    if is_blank(text):
        return
    for start, end in _stretches(text, _PARAGRAPH_BREAK, 0, len(text)):
        lines = [tokeniser.spans(text, *line) for line in _stretches(text, _LINE_BREAK, start, end)]
        paragraph = _Paragraph(text, [line for line in lines if line], conventions)
        for first, last in pairwise(paragraph.boundaries()):
            yield from _within_limit(text, tokeniser.finish(text, paragraph.spans[first:last]))


def _stretches(text: str, separator: re.Pattern[str], start: int, end: int) -> Iterator[Span]:
    for match in separator.finditer(text, start, end):
        yield start, match.start()
        start = match.end()
    yield start, end


class _Paragraph:
    """Finds boundaries. A boundary is the index of the token that starts a sentence."""

    def __init__(self, text: str, lines: list[list[Span]], conventions: Conventions) -> None:
        self.text, self.conventions = text, conventions
        self.spans: list[Span] = []
        self.lines: list[range] = []
        for line in lines:
            self.lines.append(range(len(self.spans), len(self.spans) + len(line)))
            self.spans += line
        self.line_at = {line.start: number for number, line in enumerate(self.lines)}
        words = (text[start:end] for start, end in self.spans)
        # An invisible token has no skeleton; a space stands for it.
        self.words = [word if word.isalnum() else skeleton(word) or " " for word in words]

    def boundaries(self) -> Iterator[int]:
        """From 0 to the number of tokens, both included."""
        words, start, index = self.words, 0, 1
        yield 0
        while index < len(words):
            before = index - 1
            if words[before][-1] in _STOPS:
                index = self._past_trailers(index)
                ends = index < len(words) and self._stop_ends(start, before, index)
            else:
                plain = words[before].isalnum() and not words[before].isupper()
                ends = not plain and self._ends_unmarked(start, index)
            if not ends and index in self.line_at:
                ends = self._line_ends(start, self.line_at[index])
            if ends:
                yield (start := index)
            index += 1
        if words:
            yield len(words)

    def _tight(self, index: int) -> bool:
        return self.spans[index - 1][1] == self.spans[index][0]

    def _is_opener(self, index: int) -> bool:
        """Whether the word has a capital that only the start of a sentence explains."""
        word = self.words[index]
        return (
            word.istitle()
            and word.lower() in self.conventions.openers
            and word not in self.conventions.always_capitalised
        )

    # Stops

    def _past_trailers(self, index: int) -> int:
        """Skip what belongs with a stop: more stops, closing quotes and brackets, smileys."""
        while index < len(self.words):
            word = self.words[index]
            closes = word in _CLOSERS or (word in _QUOTES and self._closes_quote(index))
            trails = not word.strip(_STOPS + " ") or _SMILEY.fullmatch(word)
            if not (closes or (trails and index not in self.line_at)):
                break
            index += 1
        return index

    def _closes_quote(self, index: int) -> bool:
        return self._tight(index) or index + 1 == len(self.words)

    def _stop_ends(self, start: int, stop: int, index: int) -> bool:
        """Whether the stop at `stop` makes `index` the start of a sentence."""
        mark, following = self.words[stop], self.words[index]
        if following in _PAUSES or self._is_preamble(start, stop):
            return False
        if following[0].islower() and self._is_enclosed(stop, index):
            return False  # "Why?" he asked
        if mark.strip(_STOPS):
            return self._abbreviation_ends(stop, index)
        if self._is_ellipsis(stop, index):
            return self._ellipsis_ends(index)
        return mark != "." or self._full_stop_ends(stop, index)

    def _is_preamble(self, start: int, stop: int) -> bool:
        """A list number, or a stop with nothing before it."""
        number = self.words[stop - 1]
        if stop > start and self.words[stop] == "." and len(number) < 3 and number.isdigit():
            return stop == start + 1 or self.words[stop - 2] in _BEFORE_LIST_NUMBER
        return stop == start

    def _is_enclosed(self, stop: int, index: int) -> bool:
        last = self.words[index - 1]
        return index > stop + 1 and (last in _CLOSERS or last in _QUOTES)

    def _is_ellipsis(self, stop: int, index: int) -> bool:
        marks = "".join(self.words[stop:index])
        return marks.startswith(("..", "…")) and "!" not in marks and "?" not in marks

    def _ellipsis_ends(self, index: int) -> bool:
        word = self.words[index]
        opener = word.lower() in self.conventions.openers
        return word[0].isupper() and (opener or not self._tight(index))

    def _abbreviation_ends(self, stop: int, index: int) -> bool:
        word = self.words[stop]
        if self.words[stop + 1][0] in _STOPS:
            return True
        if listed(word[:-1], self.conventions.titles) or not self.words[index][0].isupper():
            return False
        if self._is_opener(index):
            return True
        initial = len(word) == 2
        return not initial and self._punkt_breaks(_ANY_ABBREVIATION, self.words[index])

    def _full_stop_ends(self, stop: int, index: int) -> bool:
        word, following = self.words[stop - 1], self.words[index]
        opener = following.lower() in self.conventions.openers
        if self._tight(index) and following.islower() and not opener:
            return False  # report(2).doc
        if not self._tight(stop) or not word.isalnum() or opener:
            return True
        return self._punkt_breaks(word, following)

    def _punkt_breaks(self, word: str, following: str) -> bool:
        punkt = _punkt(self.conventions.punkt)
        return len(next(punkt.sentences_from_tokens([f"{word}.", following]))) == 1

    # Boundaries with no stop

    def _ends_unmarked(self, start: int, index: int) -> bool:
        """Smileys, links, ruled lines and the time stamps of posts stand in for a stop."""
        before, word = self.words[index - 1], self.words[index]
        if _LINK.match(before):
            return word[0].isupper() or bool(_LINK.match(word))
        if not word[0].isupper():
            return False
        if _SMILEY.fullmatch(before):
            return index - start > 2
        if before.isupper():
            return bool(_TIME_STAMP.fullmatch(" ".join(self.words[max(0, index - 3) : index])))
        return len(before) > 3 and bool(_RULED_LINE.fullmatch(before))

    # Line breaks

    def _line_ends(self, start: int, number: int) -> bool:
        """Whether the break before line `number` is the writer's, not that of wrapping."""
        above, line = self.lines[number - 1], self.lines[number]
        if self._is_ruled(above) or self._is_ruled(line) or self._starts_item(number):
            return True
        if self._is_quoted(above) != self._is_quoted(line):
            return True
        first = next((index for index in line if self.words[index].strip(">")), line.start)
        last, word = self.words[above[-1]], self.words[first]
        if last == "," and line.start - start <= _GREETING_TOKENS and start == above.start:
            return word[0].isupper()
        if self._is_unfinished(last) or word in _PAUSES or word[0] in _STOPS:
            return False
        if self._is_opener(first):
            return True
        if self._is_wrapped(number - 1):
            return False
        # Someone who uses capitals and stops would have started a new sentence with a capital.
        careful = self.words[start][0].isupper() and self._has_stop_from(number)
        return word[0].isupper() or not careful

    def _is_ruled(self, line: range) -> bool:
        return len(line) == 1 and bool(_RULED_LINE.fullmatch(self.words[line.start]))

    def _is_quoted(self, line: range) -> bool:
        return not self.words[line.start].strip(">")

    def _is_item(self, line: range) -> bool:
        return bool(_LIST_MARK.match(self.text, self.spans[line.start][0], self.spans[line[-1]][1]))

    def _starts_item(self, number: int) -> bool:
        """Wrapping too can bring a dash or a number to the start of a line, but only a lone one."""
        if not self._is_item(self.lines[number]):
            return False
        items = sum(self._is_item(self.lines[other]) for other in self._nearby(number))
        return items > 1 or not self._is_wrapped(number - 1)

    def _is_unfinished(self, last: str) -> bool:
        return (
            last == ","
            or last in _OPENERS
            or last.lower() in self.conventions.joiners
            or (last[-1] == "." and listed(last[:-1], self.conventions.titles))
        )

    def _nearby(self, number: int) -> range:
        return range(
            max(0, number - _NEARBY_LINES), min(len(self.lines), number + _NEARBY_LINES + 1)
        )

    def _has_stop_from(self, number: int) -> bool:
        lines = self.lines[number : number + 2 * _NEARBY_LINES]
        return any(self.words[index][-1] in _STOPS for line in lines for index in line)

    def _width(self, line: range) -> int:
        return self.spans[line[-1]][1] - self.spans[line.start][0]

    def _is_full(self, number: int, width: int) -> bool:
        """Whether the line had no room for what starts the next one."""
        below = self.lines[number + 1]
        end = next((index for index in below[1:] if not self._tight(index)), below.stop)
        needed = self._width(self.lines[number]) + 1 + self._width(range(below.start, end))
        return needed >= _FULL_LINE * width

    def _is_wrapped(self, number: int) -> bool:
        """Whether the line is full, as are most of the unfinished lines around it."""
        nearby = self._nearby(number)
        width = max(self._width(self.lines[other]) for other in nearby)
        if width >= _WRAP_WIDTHS.stop or not self._is_full(number, width):
            return False
        if width not in _WRAP_WIDTHS and not self._has_stop_from(number + 1):
            return False
        full = [
            self._is_full(other, width)
            for other in nearby
            if other + 1 < len(self.lines) and self.words[self.lines[other][-1]][-1] not in _STOPS
        ]
        return 3 * sum(full) >= 2 * len(full)


def _within_limit(text: str, sentence: list[Span]) -> Iterator[list[Span]]:
    """Cut an endless sentence at the best place in the second half of each allowance."""

    def merit(index: int) -> tuple[bool, ...]:
        (start, end), following = sentence[index - 1], sentence[index][0]
        word, gap = text[start:end], text[end:following]
        broken = bool(_LINE_BREAK.search(gap))
        return bool(gap), word[-1] in _STOPS, broken, word in (";", ":"), word == ","

    start = 0
    while len(sentence) - start > MAX_TOKENS:
        end = max(range(start + MAX_TOKENS, start + MAX_TOKENS // 2, -1), key=merit)
        yield sentence[start:end]
        start = end
    yield sentence[start:]


@lru_cache(maxsize=8)
def _check_punkt_name(name: str) -> None:
    shipped = sorted(path.name for path in PUNKT_FOLDER.iterdir() if path.is_dir())
    if name and name not in shipped:
        raise InputError(f"“tokenising.punkt” must be one of {', '.join(shipped)}, or left out")


@lru_cache(maxsize=8)
def _punkt(name: str) -> Any:
    """NLTK is slow to import, so this waits for the first stop that needs it."""
    from nltk.tabdata import PunktDecoder
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    parameters, decoder = PunktParameters(), PunktDecoder()
    # Unlike NLTK's defaultdict, a Counter does not grow with each unknown word.
    parameters.ortho_context = Counter()
    if name:

        def lines(file: str) -> list[str]:
            return (PUNKT_FOLDER / name / file).read_text("utf-8").splitlines()

        parameters.abbrev_types = decoder.txt2set(lines("abbrev_types.txt"))
        parameters.sent_starters = decoder.txt2set(lines("sent_starters.txt"))
        parameters.collocations = set(decoder.tab2tups(lines("collocations.tab")))
        parameters.ortho_context.update(decoder.tab2intdict(lines("ortho_context.tab")))
    parameters.abbrev_types.add(_ANY_ABBREVIATION)
    return PunktSentenceTokenizer(parameters)
