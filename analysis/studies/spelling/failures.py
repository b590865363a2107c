"""Why the tagger fails on a misspelt word that it tags rightly when the word is spelt rightly."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from analysis.core.tables import Column, Columns, Row, Table, count_of
from analysis.core.tally import Tally
from analysis.studies.spelling.labellers import Labellers
from analysis.studies.spelling.scores import AFFIXES, CHECKED, GOLD, WRITTEN, Condition
from analysis.studies.spelling.sentences import Change, Labelled, Sentence

EXAMPLES = 3


class Failure(NamedTuple):
    slip: Change
    written: Labelled
    labellers: Labellers

    @property
    def word(self) -> str:
        return " ".join(self.written.words[self.slip.start : self.slip.end])

    def is_mended(self, tags: Sequence[str]) -> bool:
        return tags[self.slip.start] == self.written.tags[self.slip.start]


def _capital(failure: Failure) -> bool:
    """Exsample: in small letters it is tagged rightly."""
    slip, words = failure.slip, [*failure.written.words]
    words[slip.start] = failure.word.lower()
    recased = words[slip.start] != failure.word
    return slip.suffix == "C" or (recased and failure.is_mended(failure.labellers.tag((*words,))))


def _affix(failure: Failure) -> bool:
    """whiting: without its affixes it is tagged rightly."""
    tags = failure.labellers.tag(failure.written.words, masked=failure.slip.start)
    return failure.is_mended(tags)


RULES: dict[str, Callable[[Failure], bool]] = {  # the first that holds decides
    "Split": lambda failure: failure.slip.end - failure.slip.start > 1,
    "Merge": lambda failure: len(failure.slip.words) > 1,
    "Another real word": lambda failure: failure.slip.suffix == "W",
    "Misleading capital": _capital,
    "Misleading affix": _affix,
    "Unknown word": lambda failure: True,
}
ALL = "All failures"


class Failures:
    def __init__(self) -> None:
        self._tally = Tally(*RULES, ALL)
        self._mended: dict[str, list[int]] = defaultdict(list)
        self._examples: dict[str, Counter[str]] = defaultdict(Counter)

    def add(
        self, sentence: Sentence, tags: Mapping[Condition, Sequence[str]], labellers: Labellers
    ) -> None:
        kinds = Counter[str]()
        for slip in sentence.slips:
            span = slice(slip.start, slip.end)
            written, checked, gold = (
                tags[AFFIXES, spelling][span] == sentence.written.tags[span]
                for spelling in (WRITTEN, CHECKED, GOLD)
            )
            if gold and not written:
                failure = Failure(slip, sentence.written, labellers)
                kind = next(name for name, rule in RULES.items() if rule(failure))
                self._examples[kind][f"{failure.word} → {' '.join(slip.words)}"] += 1
                for name in kind, ALL:
                    kinds[name] += 1
                    self._mended[name] += [sentence.id] * checked
        if kinds:
            self._tally.add(sentence.id, *(kinds[name] for name in (*RULES, ALL)))

    def table(self) -> Table:
        tally = self._tally
        rows: list[Row] = [
            [
                name,
                tally.count(name),
                tally.cell(tally.share(name, ALL), tally.having(name)),
                count_of(self._mended[name]),
                ", ".join(one for one, _ in self._examples[name].most_common(EXAMPLES)),
            ]
            for name in ([*RULES, ALL] if len(tally) else [])
        ]
        share = Column("Share", chart=True)
        columns: Columns = ["Kind", "Failures", share, "Mended by the checker", "Commonest"]
        note = (
            "Misspellings that the tagger with affixes gets wrong as written, and right with gold"
            f" spelling{'' if rows else ': there are none'}. A capital or an affix misleads if the"
            " tag is right without it."
        )
        return Table("failures", "POS tagging: failures by kind", columns, rows, note, quotes=True)
