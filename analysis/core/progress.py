"""How a study says how far it is. Any of these calls may raise, to cancel it."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

T = TypeVar("T")


class Progress:
    def __init__(self, show: Callable[[float], None] = lambda share: None) -> None:
        self._show = show

    def __call__(self, share: float) -> None:
        self._show(share)

    def part(self, start: float, end: float) -> "Progress":
        """The progress of a stage that takes this one from `start` to `end`."""
        return Progress(lambda share: self(start + share * (end - start)))

    def step(self, number: int, steps: int) -> "Progress":
        """The progress of one of several equal stages, counted from 0."""
        return self.part(number / steps, (number + 1) / steps)

    def over(self, things: Collection[T]) -> Iterator[T]:
        for done, thing in enumerate(things):
            if not done % 20:
                self(done / len(things))
            yield thing
