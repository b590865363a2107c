"""The sentences that a study reads."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from treebank.formats.jsonl import unpack
from treebank.formats.text import offsets_in
from treebank.syntax import marks
from treebank.syntax.errors import InputError
from treebank.syntax.scheme import Scheme
from treebank.syntax.tree import Tree

if TYPE_CHECKING:
    from analysis.core.parses import Model

BY_DOCUMENT = "(document)"  # as the key to group by
MAX_GROUPS = 100
NO_VALUE, OTHERS = "(none)", "(all others)"
Gaps = Mapping[tuple[int, int], str]  # the text between two neighbouring sentences, by their ids


class Document(NamedTuple):
    id: int
    name: str  # two documents may share one


class Item(NamedTuple):
    """One sentence. Its tree stays packed, in a tenth of the memory, and each pass over a corpus
    unpacks it again: so make few passes, and keep counts rather than trees."""

    id: int  # the sentence's in a project, and its number in files
    document: Document
    metadata: Mapping[str, str]
    text: str
    corrected_text: str
    packed: str
    automatic: bool = False  # a parser's tree, which nobody has checked

    @property
    def tree(self) -> Tree:
        """The marked view."""
        return _marked(self.packed)

    @property
    def original(self) -> Tree:
        return _original(self.packed)

    @property
    def corrected(self) -> Tree:
        """Only for the items that `Corpus.with_corrections` keeps."""
        found = _corrected(self.packed)
        assert found
        return found

    @property
    def tokens(self) -> list[str]:
        return marks.tokens(self.tree)

    def text_of(self, tokens: Sequence[str]) -> str:
        """Its text, if that spells these tokens. An imported tree's may be spelt otherwise."""
        return self.text if offsets_in(self.text, tokens) else " ".join(tokens)


_marked = lru_cache(maxsize=8)(unpack)


@lru_cache(maxsize=8)
def _original(packed: str) -> Tree:
    found = marks.original(_marked(packed))
    assert found  # an item has a token
    return found


@lru_cache(maxsize=8)
def _corrected(packed: str) -> Tree | None:
    return marks.corrected(_marked(packed))


@dataclass
class Corpus:
    """`left_out` holds each reason with its sentences, and becomes the result's last table.
    `starts` says of each item what its annotator started from, where that is known. `products`
    takes what a study makes for the project to use."""

    items: Sequence[Item]
    scheme: Scheme
    left_out: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    starts: Callable[["Model"], Mapping[int, str]] = lambda model: {}
    products: dict[str, bytes | None] = field(default_factory=dict)
    gaps: Callable[[], Gaps] | None = None  # only a project knows what stood between sentences

    def without(self, reason_for: Callable[[Item], str], items: Iterable[Item]) -> Iterator[Item]:
        """The items for which there is no reason to leave them out. The others are counted. It
        is lazy, so that a chain of these unpacks each tree once."""
        for item in items:
            if reason := reason_for(item):
                self.left_out[reason].append(item.id)
            else:
                yield item

    def sample(self, most: int) -> list[Item]:
        """At most so many of the items, in order, and the same ones in every run."""
        drawn = {*Random(0).sample([item.id for item in self.items], min(most, len(self.items)))}
        return [*self.without(lambda one: "Not in the sample" * (one.id not in drawn), self.items)]

    def unseen_by(
        self, models: Sequence["Model"], items: Iterable[Item], *, corrected: bool = False
    ) -> Iterator[Item]:
        """Those that none of the models has learnt, nor if asked, their corrections."""

        def reason(item: Item) -> str:
            texts = {tuple(item.tokens), tuple(marks.tokens(item.corrected) if corrected else ())}
            seen = (one for one in models for tokens in texts if tokens and one.has_seen(tokens))
            return next((f"{one.title} was trained on it" for one in seen), "")

        return self.without(reason, items)

    def with_corrections(self, items: Iterable[Item]) -> Iterator[Item]:
        """Those that have a corrected view."""

        def reason(item: Item) -> str:
            try:
                return "" if _corrected(item.packed) else "Every token is extraneous"
            except InputError:
                return "Its marks came without corrected forms"

        return self.without(reason, items)

    def groups(self, by: str, most: int = MAX_GROUPS) -> dict[int, str]:
        """Each item's group, by its id. Beyond the `most` largest, groups are taken together."""
        if by == BY_DOCUMENT:
            documents = {item.document for item in self.items}
            uses = Counter(name for _, name in documents)
            names = {pk: name if uses[name] == 1 else f"{name} ({pk})" for pk, name in documents}
            values = {item.id: names[item.document.id] for item in self.items}
        else:
            values = {item.id: item.metadata.get(by) or NO_VALUE for item in self.items}
        largest = dict(Counter(values.values()).most_common(most))
        return {pk: value if value in largest else OTHERS for pk, value in values.items()}
