"""Cut text into tokens, as offsets. What is particular to a language comes from the scheme."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import accumulate, pairwise

import regex

from treebank.syntax.errors import InputError
from treebank.syntax.scheme import Scheme

Span = tuple[int, int]


@dataclass(frozen=True)
class Conventions:
    """A scheme's `tokenising` table; docs/tokenising.md describes the keys."""

    punkt: str = ""
    split_hyphens: bool = False
    detach_final_stop: bool = False
    whole: frozenset[str] = frozenset()
    splits: frozenset[str] = frozenset()
    elisions: frozenset[str] = frozenset()
    clitics: frozenset[str] = frozenset()
    hyphen_prefixes: frozenset[str] = frozenset()
    units: frozenset[str] = frozenset()
    abbreviations: frozenset[str] = frozenset()
    titles: frozenset[str] = frozenset()
    before_numbers: frozenset[str] = frozenset()
    openers: frozenset[str] = frozenset()
    always_capitalised: frozenset[str] = frozenset()
    joiners: frozenset[str] = frozenset()
    spaced: frozenset[str] = frozenset()


def conventions_of(scheme: Scheme) -> Conventions:
    """Raises InputError if the table has an unknown key or a value of the wrong kind."""
    return _read_conventions(json.dumps(scheme.tokenising, sort_keys=True))


@lru_cache(maxsize=32)
def _read_conventions(content: str) -> Conventions:
    table = json.loads(content)
    if not isinstance(table, dict):
        raise InputError("“tokenising” must be a table")
    kinds = {field.name: type(field.default) for field in fields(Conventions)}
    for key, value in table.items():
        if key not in kinds:
            raise InputError(f"“tokenising” has no key “{key}”; choose from {', '.join(kinds)}")
        if kinds[key] is frozenset:
            if not isinstance(value, list) or not all(
                isinstance(word, str) and skeleton(word).strip() for word in value
            ):
                raise InputError(f"“tokenising.{key}” must be a list of words")
            table[key] = frozenset(map(skeleton, value))
        elif not isinstance(value, kinds[key]):
            kind = "true or false" if kinds[key] is bool else "a name"
            raise InputError(f"“tokenising.{key}” must be {kind}")
    return Conventions(**table)


# Rules see a skeleton of the text, with one character for each visible grapheme cluster. So no
# rule can cut a cluster or strand an invisible character, and NFD text behaves as NFC does.

EMOJI = "☺"  # stands for any emoji in a skeleton
_PLAIN_FORMS = {"’": "'", "ʼ": "'", "´": "'", "‐": "-", "‑": "-"}
# \X alone counts back over a run of flags at each of them, which is quadratic.
_CLUSTER = regex.compile(r"\p{Regional_Indicator}{2}(?=\p{Regional_Indicator})|\X")
_VISIBLE = regex.compile(r"[^\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\p{Z}]| ")
_PICTURE = regex.compile(r"(?![©®™])[\p{Extended_Pictographic}\p{Regional_Indicator}\u20e3]")
_OWN_SKELETON = re.compile(r"[ -~À-ſ]*")


def skeleton(text: str) -> str:
    """The text as rules see it."""
    if _OWN_SKELETON.fullmatch(text):
        return text
    return "".join(map(_stand_in, _CLUSTER.findall(text)))


def _stand_in(cluster: str) -> str:
    if len(cluster) == 1 and " " <= cluster <= "~":
        return cluster
    if _PICTURE.search(cluster):
        return EMOJI
    # The start is enough to find the base letter, and normalising endless accents is slow.
    visible = _VISIBLE.search(unicodedata.normalize("NFC", cluster[:8]))
    return _PLAIN_FORMS.get(visible[0], visible[0]) if visible else ""


# A rule that can fail after reading far ahead has a bounded length, which keeps time linear.

_ALNUM = r"[\p{L}\p{N}]"
_WORD_END = rf"(?!{_ALNUM})"
_LINK_CHARACTER = rf"[^<>\"“”«»()\[\]{{}}|…{EMOJI}]"
_LINK_TAIL = rf"(?:[.,;:!?'*]{{0,3}}+(?:(?![.,;:!?'*]){_LINK_CHARACTER}|\([\w%,.-]{{0,80}}+\)))*+"
_DOMAIN = r"(?:[\w-]{1,63}+\.){1,6}"
_PATH_STEP = r"\.{0,2}[\w$%~*]++(?:[.+-]\w++)*+"

URL = rf"(?i:[a-z]{{2,12}}://|www\.(?=\w)|mailto:|{_DOMAIN}[a-z]{{2,6}}(?=/\w)){_LINK_TAIL}"
ADDRESS = r"\w[\w.+%-]{0,63}+@\w++(?:[.-]\w++)*+"
WINDOWS_PATH = rf"(?:[A-Za-z]:|%\w{{1,30}}%|\\|\w{{1,40}}+(?=\\\w))(?:\\++(?:{_PATH_STEP})?)++"
UNIX_PATH = (
    rf"(?<![\w/.)])(?:~|\.\.?|(?=/[\w.-]{{1,60}}[/.]\w))(?:/{_PATH_STEP})++/?"
    rf"|(?:[\w-]{{1,40}}+/){{1,8}}[\w-]{{1,60}}+\.[a-z]{{1,4}}{_WORD_END}"
)
IDENTIFIER = r"(?<!\w)__\p{L}{1,40}+__(?:\.\p{Ll}++)?"  # __init__.py
PLACEHOLDER = r"</?\p{L}[\w-]{0,60}+/?>|&(?:[a-z]{2,6}|\#\d{2,6});"
MENTION = r"(?<!\w)(?:@\w++(?:[.-](?!\p{Lu}\p{Ll})\w++)*+|\#\p{L}\w*+|/?[ru]/\w{3,}+)"
EMOTICON = (
    r"(?:>?[:;=]['^-]?(?:\)++|\(++|[DPp]++|[\]/\\|*Oo]|(?<!\d.)3)"
    r"|(?<!\w)(?:[xX]D++|[Tt]_++[Tt]|[oO0][_.][oO]|</?3++|\\o/|\(-?:$)"
    r"|\^[_.-]*+\^++|-[_.]++-|>[_.]++<|;_++;|\*_++\*|¯\\_\(ツ\)_/¯)(?![\w/\\])"
)
DATE_OR_PHONE = (
    r"(?:\d{1,4}(?:/\d{1,4}){2}|\d{1,2}/\d{1,2}|\d{1,4}(?:-\d{2,4}){2,4}|\d{3}-\d{4}|\d{5}-\d{4}"
    rf"|\d{{3}}/\d{{3}}-\d{{4}}|\d\d?-\p{{L}}{{3}}-\d{{2,4}}|(?<!\w)\+\d++){_WORD_END}(?![.,]\d)"
)
DECADE = rf"(?:\d{{1,3}}0'?s|(?<!\w)'\d\ds?(?!')){_WORD_END}"
LETTER_PAIR = r"(?<![\w/'-])\p{L}/\p{L}(?![\w/'-])"  # b/c, I/O
NUMBER = r"(?:\d++|(?<![\w.])(?=\.\d))(?:[.,:]\d++)*+"
INITIALS = r"(?:\p{L}\.){2,12}+(?!\p{L})|(?:\p{Lu}\.){1,12}+\p{Lu}(?![\w'])"
STOPS = r"[.!?…]++"
SYMBOL_RUN = r"<?[-=]{1,8}+>|<-++|[<>!]=|(?P<symbol>[-=*_~+#<>$/\\|^,'`])(?P=symbol)++"


def _any_of(words: Iterable[str]) -> str:
    """Longest first. An entry in lower case matches in any case, another only as written."""
    entries = sorted(words, key=lambda word: (-len(word), word))
    exact = "|".join(regex.escape(word) for word in entries if word != word.lower())
    loose = "|".join(regex.escape(word) for word in entries if word == word.lower())
    return f"(?:{exact or '(?!)'}|(?i:{loose or '(?!)'}))"


def _inner_dot(conventions: Conventions) -> str:
    """The dot of `notes.txt`, `v2.1` or `System.Text.Json`, not of `failed.Then` or `failed.it`."""
    opener = rf"{_any_of(conventions.openers)}(?:(?<=')|(?![\w-]|\.\w))"
    sentence = rf"\p{{Lu}}(?:\p{{Ll}}|\b)|{opener}"
    name = r"(?:Com|Net|Org)\b|\p{Lu}\w{1,40}+(?:\.\p{L}|\()|(?<=\.\p{Lu}\w{1,40}\.)\p{Lu}"
    return rf"\.(?={name}|(?!{sentence})\p{{L}}|(?<=\d\.)\d)"


def _word_rule(conventions: Conventions) -> str:
    """Letters and digits, with the signs that can stand inside a word or a name."""
    dot = _inner_dot(conventions)
    ampersand = r"(?<=\b\p{L}{1,2})&(?=\p{L}{1,2}\b)"
    hyphen = "(?!)" if conventions.split_hyphens else r"(?<=\p{L})-|-(?=\p{L})"
    inside = rf"_++|['`]|(?<=\p{{L}})\*++(?=\p{{Ll}})|{ampersand}|{dot}|{hyphen}"
    prefixes = rf"(?:(?=\p{{L}}{{1,12}}+-){_any_of(conventions.hyphen_prefixes)}-(?={_ALNUM}))*+"
    ending = r"(?:(?<=\b\p{L})(?:\+\+|\#)(?!\w))?"  # C++, C#
    return rf"{prefixes}{_ALNUM}++(?:(?:{inside}){_ALNUM}++)*+{ending}"


def _rules(conventions: Conventions) -> list[str]:
    """At each place in the text, the first rule that matches makes the token."""
    shortened = _any_of(conventions.abbreviations | conventions.titles)
    unit = rf"{_any_of(conventions.units)}{_WORD_END}"
    dot = _inner_dot(conventions)
    number_ends = rf"(?!\w|{dot})" if conventions.split_hyphens else rf"(?!\w|{dot}|-\p{{L}})"
    initial = rf"(?<![\w'])(?!{_any_of(conventions.always_capitalised)}\.)\p{{Lu}}"
    return [
        URL,
        ADDRESS,
        WINDOWS_PATH,
        UNIX_PATH,
        IDENTIFIER,
        PLACEHOLDER,
        MENTION,
        EMOTICON,
        rf"(?<!\w\w['-]){_any_of(conventions.whole)}(?:(?<![\w.])|{_WORD_END})",
        rf"{_any_of(conventions.elisions)}(?!')",
        rf"(?<!'){_any_of(conventions.clitics)}(?![\w'])",
        INITIALS,
        rf"(?=[\w.-]{{1,20}}\.)(?:{shortened}|{initial})\.(?!\.|\p{{Ll}})",
        DATE_OR_PHONE,
        DECADE,
        LETTER_PAIR,
        rf"{NUMBER}(?:(?={unit})|{number_ends})",
        rf"(?=\d++[.,:]\d){NUMBER}{_ALNUM}*+",
        rf"(?P<word>{_word_rule(conventions)})",
        rf"(?<![^(\"']){dot}\w++",  # .txt, .NET
        STOPS,
        SYMBOL_RUN,
        ".",
    ]


_CHUNK = re.compile(r"\S+")
_WORD_AND_MARK = re.compile(r"[A-Za-z]{2,}+[.,!?:;]")
_NUMBER_AHEAD = re.compile(r"\.\s*\d")
_CLOSERS = frozenset("\"'”’»)]}")
_MAX_CLITICS = 3


class Tokeniser:
    """The compiled rules of one set of conventions."""

    def __init__(self, conventions: Conventions) -> None:
        self.conventions = conventions
        self._token = regex.compile("|".join(_rules(conventions)), regex.DOTALL)
        self._clitic = regex.compile(rf"(?r)(?<=.){_any_of(conventions.clitics)}$")
        self._splits = {
            entry.replace(" ", "").lower(): list(accumulate(map(len, entry.split())))
            for entry in conventions.splits
        }
        shortened = (f"{word}." for word in conventions.abbreviations | conventions.titles)
        self._listed = {word.lower() for word in (*self._splits, *conventions.whole, *shortened)}

    def spans(self, text: str, start: int, end: int) -> list[Span]:
        """The tokens of `text[start:end]`, abbreviations all keeping their stops."""
        spans: list[Span] = []
        for match in _CHUNK.finditer(text, start, end):
            chunk = match[0]
            if chunk.isalpha() and chunk.isascii() and chunk.lower() not in self._listed:
                spans.append(match.span())  # most chunks are a bare word, and need no rule
                continue
            first, last = match.span()
            if _WORD_AND_MARK.fullmatch(chunk) and self._listed.isdisjoint(
                (chunk.lower(), chunk[:-1].lower())
            ):
                spans += (first, last - 1), (last - 1, last)
            else:
                spans += pairwise([first, *[first + cut for cut in self._cuts(chunk)]])
            if chunk[-1] == "." and _NUMBER_AHEAD.match(text, last - 1, end):
                self._join_stop_before_number(text, spans)
        return spans

    def _join_stop_before_number(self, text: str, spans: list[Span]) -> None:
        if len(spans) > 1 and spans[-2][1] == spans[-1][0]:
            word = skeleton(text[slice(*spans[-2])])
            if listed(word, self.conventions.before_numbers):
                spans[-2:] = [(spans[-2][0], spans[-1][1])]

    def _cuts(self, chunk: str) -> list[int]:
        """Where each token ends, in a chunk of text between white space."""
        if _OWN_SKELETON.fullmatch(chunk):
            return list(self._skeleton_cuts(chunk))
        clusters = _CLUSTER.findall(chunk)
        stand_ins = list(map(_stand_in, clusters))
        starts = accumulate(map(len, clusters), initial=0)
        places = [start for start, seen in zip(starts, stand_ins, strict=False) if seen]
        places.append(len(chunk))
        return [places[cut] for cut in self._skeleton_cuts("".join(stand_ins))] or [len(chunk)]

    def _skeleton_cuts(self, chunk: str) -> Iterator[int]:
        for match in self._token.finditer(chunk):
            if word := match["word"]:
                yield from (match.start() + cut for cut in self._word_cuts(word))
            else:
                yield match.end()

    def _word_cuts(self, word: str) -> list[int]:
        """Take clitics off the end of a word, and split what is left if the scheme lists it."""
        cuts = [len(word)]
        word = word.replace("`", "'")
        while len(cuts) <= _MAX_CLITICS and (clitic := self._clitic.match(word)):
            word = word[: clitic.start()]
            cuts.insert(0, len(word))
        if word.lower() in self._splits and len(word.lower()) == len(word):
            cuts[:1] = self._splits[word.lower()]
        return cuts

    def finish(self, text: str, sentence: list[Span]) -> list[Span]:
        """Let the stop of a last abbreviation be the sentence's, where the scheme asks for that."""
        if not self.conventions.detach_final_stop:
            return sentence
        for index in reversed(range(len(sentence))):
            start, end = sentence[index]
            word = text[start:end]
            if word in _CLOSERS:
                continue
            if word[-1] == "." and word[-2:-1].isalpha() and _CLUSTER.findall(word)[-1] == ".":
                halves = [(start, end - 1), (end - 1, end)]
                return [*sentence[:index], *halves, *sentence[index + 1 :]]
            break
        return sentence


def listed(word: str, entries: frozenset[str]) -> bool:
    """An entry in lower case matches in any case, another only as written."""
    return word in entries or word.lower() in entries


@lru_cache(maxsize=32)
def tokeniser_for(conventions: Conventions) -> Tokeniser:
    return Tokeniser(conventions)


def is_blank(text: str) -> bool:
    """Whether the text has nothing but white space and invisible characters."""
    return not any(match[0] != " " for match in _VISIBLE.finditer(text))


def tokenise(text: str, scheme: Scheme) -> list[Span]:
    """The half-open offsets of the tokens of a text that is taken as one sentence."""
    tokeniser = tokeniser_for(conventions_of(scheme))
    return [] if is_blank(text) else tokeniser.finish(text, tokeniser.spans(text, 0, len(text)))


def tokens_of(text: str, scheme: Scheme) -> list[str]:
    """The same tokens, spelled out."""
    return [text[start:end] for start, end in tokenise(text, scheme)]
