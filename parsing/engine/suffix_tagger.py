"""A CRF that learns where errors are from marked trees, and gives the editor hints.

It labels each token, and then the sentence's end. A label is the token's suffix (M at the end),
and where a token is missing before it, a space, D, and that word if it is a common one.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from parsing.engine import crf
from parsing.engine.seen import wording
from parsing.engine.spelling import MAX_CORRECTIONS, MAX_HINTS, Hint, speller_for, spelling_hints
from parsing.engine.tokenising import tokenise
from treebank.syntax.marks import SUBSTITUTIONS
from treebank.syntax.scheme import Scheme
from treebank.syntax.tree import EMPTY_TAG, Tree

CLEAN = "-"
LIKELY = 0.35  # errors are rare, so waiting for even odds would miss most of them
SURE = 0.6  # a wrong hint costs an annotator time, so one of the tagger's own needs better odds
INSERTIONS = 6  # the missing words that have labels of their own
_END = "</end>"


class Text(NamedTuple):
    """A sentence, with each token's place and the spelling hint that covers it."""

    text: str
    spans: Sequence[tuple[int, int]]
    spelt: Sequence[Hint | None]
    unknown: Sequence[bool]  # to the lexicon

    @classmethod
    def of(cls, text: str, spans: Sequence[tuple[int, int]], scheme: Scheme) -> "Text":
        hints, speller = spelling_hints(text, scheme), speller_for(scheme)
        spelt = [next((h for h in hints if h.start < b and a < h.end), None) for a, b in spans]
        words = (text[start:end] for start, end in spans)
        unknown = [bool(speller and word.isalpha() and not speller.knows(word)) for word in words]
        return cls(text, spans, spelt, unknown)

    @property
    def tokens(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans]

    def features(self) -> crf.Features:
        tokens = [*self.tokens, _END]
        lower = [token.lower() for token in tokens]
        doubts = [
            f"{hint.suffix if hint else ''}{'?' * unknown}"
            for hint, unknown in zip([*self.spelt, None], [*self.unknown, False], strict=True)
        ]
        return crf.joined(
            crf.window("word", lower),
            crf.window("shape", [*map(crf.shape, tokens)], 1),
            crf.window("ending", [word[-2:] for word in lower], 1),
            crf.window("doubt", doubts, 1),
            (crf.affixes(token, 3) for token in tokens),
            (
                [f"as={token}", f"again={word == before}"]
                for token, word, before in zip(tokens, lower, ["", *lower], strict=False)
            ),
        )


class Guess(NamedTuple):
    suffix: str
    position: int  # as in `marks.placed_marks`
    hint: Hint | None  # None if it is unsure, or cannot tell what to write instead


class _Stored(msgspec.Struct):
    crf: bytes
    corrections: dict[str, list[str]]  # by suffix and word
    seen: frozenset[str]


class SuffixTagger:
    def __init__(self, data: bytes) -> None:
        self.data, self._stored = data, msgspec.msgpack.decode(data, type=_Stored)
        self._crf = crf.Crf(self._stored.crf)

    def has_seen(self, tokens: Sequence[str]) -> bool:
        return wording(tokens) in self._stored.seen

    def hints(self, text: str, scheme: Scheme) -> list[Hint]:
        """As `spelling_hints`, but with any suffix other than M."""
        guesses = self.guesses(Text.of(text, tokenise(text, scheme), scheme))
        return [guess.hint for guess in guesses if guess.hint][:MAX_HINTS]

    def guesses(self, text: Text) -> Iterator[Guess]:
        """In reading order. Their hints do not overlap."""
        if not text.spans:
            return
        free = 0
        for at, chances in self._crf.doubts(text.features(), CLEAN, LIKELY).items():
            own, missing = defaultdict[str, float](float), defaultdict[str, float](float)
            for label, chance in chances.items():
                suffix, _, gap = label.partition(" ")
                own[suffix] += chance * (suffix != CLEAN)
                missing[gap] += chance * bool(gap)
            suffix, gap = (max(one, key=one.__getitem__) for one in (own, missing))
            found = []
            if own[suffix] > LIKELY and suffix == "M" and at == len(text.spans):
                found.append(Guess(suffix, 0, None))
            elif own[suffix] > LIKELY and suffix != "M" and at < len(text.spans):
                sure = own[suffix] > SURE or text.spelt[at]
                found.append(Guess(suffix, at, self._hint(text, at, suffix) if sure else None))
            if sum(missing.values()) > LIKELY:
                found.append(Guess("D", at, _insertion(text, at, gap[1:] * (missing[gap] > SURE))))
            for guess in found:
                fits = guess.hint and guess.hint.start >= free
                free = guess.hint.end if guess.hint and fits else free
                yield guess if fits else guess._replace(hint=None)

    def _hint(self, text: Text, at: int, suffix: str) -> Hint | None:
        (start, end), spelt = text.spans[at], text.spelt[at]
        word = text.text[start:end]
        if suffix == "X":
            return Hint(text.spans[at - 1][1] if at else start, end, "X", [""])
        forms = self._stored.corrections.get(f"{suffix} {word}", [])
        if spelt and suffix in SUBSTITUTIONS and (spelt.suffix == "C") == (suffix == "C"):
            forms = [*forms * (spelt[:2] == (start, end)), *spelt.corrections]
            start, end = spelt[:2]
        elif suffix == "C" and not forms and word[0].swapcase() != word[0]:
            forms = [word[0].swapcase() + word[1:]]
        forms = [*dict.fromkeys(forms)][:MAX_CORRECTIONS]
        return Hint(start, end, suffix, forms) if forms else None


def _insertion(text: Text, at: int, word: str) -> Hint | None:
    """A hint replaces a stretch, so this one takes in a neighbour: punctuation the one before."""
    if not word:
        return None
    is_word = any(map(str.isalnum, word))
    follows = at == len(text.spans) or (at > 0 and not is_word)
    start, end = text.spans[at - follows]
    beside = text.text[start:end]
    return Hint(
        start, end, "D", [f"{beside}{' ' * is_word}{word}" if follows else f"{word} {beside}"]
    )


Marked = tuple[Text, Tree]


def learn(sentences: Sequence[Marked], on_step: Callable[[float], None]) -> SuffixTagger:
    marked = [leaf for _, tree in sentences for leaf in tree.leaves() if leaf.suffix]
    missing = Counter(str(leaf.word) for leaf in marked if leaf.suffix == "D")
    common = {word for word, _ in missing.most_common(INSERTIONS)}
    corrections = defaultdict(list)
    pairs = Counter((f"{leaf.suffix} {leaf.word}", leaf.correction) for leaf in marked)
    for (key, form), _ in pairs.most_common():
        if form and key[0] in SUBSTITUTIONS:
            corrections[key].append(form)
    examples = ((text.features(), _labels(tree, common)) for text, tree in sentences)
    model = crf.train(examples, on_step, l1=0.1, l2=0.5)
    seen = frozenset(wording(text.tokens) for text, _ in sentences)
    return SuffixTagger(msgspec.msgpack.encode(_Stored(model.data, dict(corrections), seen)))


def _labels(tree: Tree, common: set[str]) -> list[str]:
    labels, gap = [], ""
    for leaf in tree.leaves():
        if leaf.suffix == "D":
            gap = f" D{leaf.word}" if leaf.word in common and not gap else " D"
        elif leaf.label != EMPTY_TAG:
            labels.append((leaf.suffix or CLEAN) + gap)
            gap = ""
    merged = any(node.suffix == "M" for node in tree.nodes())
    return [*labels, ("M" if merged else CLEAN) + gap]
