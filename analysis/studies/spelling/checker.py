"""A noisy-channel spell checker: it seeks the greatest P(words) P(written | words)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from math import log

from rapidfuzz import process
from rapidfuzz.distance import OSA

from analysis.studies.spelling.chances import EDGE, LETTERS, Bigrams, Channel
from analysis.studies.spelling.sentences import Change, Sentence, Words
from parsing.engine.lexicon import load_lexicon
from parsing.engine.spelling import speller_for
from treebank.syntax.scheme import Scheme

LONGEST = 30  # letters: anything longer is no misspelt word
ZIPF = 12  # the sum of 1/rank over a lexicon


class Checker:
    """It learns the language from `marked` and `unmarked`, and the errors from `marked` alone."""

    def __init__(
        self, marked: Sequence[Sentence], unmarked: Sequence[Sentence], scheme: Scheme
    ) -> None:
        self._lexicon, speller = load_lexicon(scheme.lexicon), speller_for(scheme)
        self._listed = cache(speller.knows) if speller else lambda word: False
        texts = [_lower(one.corrected.words) for one in (*marked, *unmarked)]
        slips = (
            (_key(slip.words), _key(one.written.words[slip.start : slip.end]))
            for one in marked
            for slip in one.slips
        )
        self._channel = Channel(slips, texts[: len(marked)])
        self._habits: dict[str, list[str]] = defaultdict(list)
        for meant, written in self._channel.slips:
            self._habits[written].append(meant)
        self._words = Bigrams(texts, cache(self._novel))
        self._vocabulary = [word for word in self._words.counts if word.isalpha()]
        self._letters = Bigrams(self._vocabulary or ["a"], lambda letter: -log(LETTERS))
        self._unlisted = [word for word in self._vocabulary if not self._listed(word)]
        self._near = cache(self._near_words)

    def check(self, tokens: Words) -> list[Change]:
        """From left to right, each token between the word chosen before it and the next token."""
        changes: list[Change] = []
        lower, before, at = [*_lower(tokens), EDGE], EDGE, 0
        while at < len(tokens):
            best, most = None, 0.0
            for end, meant in self._candidates(tokens, at):
                words = meant.split()
                gain = (
                    self._words.log_chance([before, *words, lower[end]])
                    + self._channel.log_chance(meant, _key(tokens[at:end]))
                    - self._words.log_chance([before, *lower[at : end + 1]])
                )
                if gain > most:
                    best, most = Change(at, end, _cased(meant, tokens[at])), gain
            if best:
                changes.append(best)
            before, at = (best.words[-1].lower(), best.end) if best else (lower[at], at + 1)
        return changes

    def _candidates(self, tokens: Words, at: int) -> Iterator[tuple[int, str]]:
        """Where each ends, and what may have been meant. A real word is doubted only if it has
        been corrected before, or makes a word with the next."""
        token, pair = tokens[at], tokens[at : at + 2]
        for end in range(at + 1, at + len(pair) + 1):
            written = _key(tokens[at:end])
            yield from ((end, meant) for meant in self._habits.get(written, ()) if meant != written)
        whole = "".join(pair).lower()
        if len(pair) == 2 and whole.isalpha() and whole in self._words.counts:
            yield at + 2, whole
        is_name = (at and not token.islower()) or not token[1:].islower()
        if token.isalpha() and len(token) <= LONGEST and not is_name and not self._knows(token):
            yield from ((at + 1, meant) for meant in self._near(token.lower()))

    def _knows(self, word: str) -> bool:
        return word.lower() in self._words.counts or self._listed(word)

    def _near_words(self, word: str) -> list[str]:
        """Within two edits, in the lexicon or the training text; and two words run together."""
        found = process.extract(word, self._unlisted, scorer=OSA.distance, score_cutoff=2, limit=60)
        near = {other for other, _, _ in found}
        if self._lexicon:
            near.update(other.lower() for _, other in self._lexicon.nearest(word))
        halves = ((word[:cut], word[cut:]) for cut in range(1, len(word)))
        near.update(" ".join(two) for two in halves if all(map(self._words.counts.get, two)))
        return sorted(near - {word})

    def _novel(self, word: str) -> float:
        """The log chance of a word apart from its count: by Zipf's law if the lexicon has it, and
        otherwise letter by letter."""
        unlisted = (len(self._unlisted) + 1) / (len(self._vocabulary) + 2)
        if self._lexicon and self._listed(word):
            return log((1 - unlisted) / ZIPF / self._lexicon.rank(word))
        return log(unlisted) + self._letters.log_chance(EDGE + word + EDGE)


def _lower(words: Words) -> list[str]:
    return [word.lower() for word in words]


def _key(words: Words) -> str:
    return " ".join(words).lower()


def _cased(meant: str, written: str) -> Words:
    """With the writer's capitals."""
    if written.isupper() and len(written) > 1:
        return tuple(meant.upper().split())
    return tuple((meant.capitalize() if written[0].isupper() else meant).split())
