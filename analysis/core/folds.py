"""K-fold cross-validation."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from analysis.core.corpus import Item
from analysis.core.study import need
from parsing.engine.seen import wording


def split(items: Sequence[Item], folds: int) -> Iterator[tuple[list[Item], list[Item]]]:
    """Each fold's training and test items. Sentences are dealt in the order of their digests,
    which is random, yet the same in every run. Doubles stay together."""
    doubles = defaultdict(list)
    for item in items:
        doubles[wording(item.tokens)].append(item.id)
    need(folds, len(doubles), "different sentences")
    fold_of = {pk: at % folds for at, key in enumerate(sorted(doubles)) for pk in doubles[key]}
    for fold in range(folds):
        yield (
            [item for item in items if fold_of[item.id] != fold],
            [item for item in items if fold_of[item.id] == fold],
        )
