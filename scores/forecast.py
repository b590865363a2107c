"""The expected finish: what is left, at the pace of the last days."""

import math
from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
from django.utils import timezone

from scores import ledger
from scores.series import WORK
from treebank.models import Project
from treebank.syntax.bootstrap import Floats, Sample, estimate

DAYS = 14
MIN_DAYS, MIN_SUBMISSIONS = 2, 10
_FOREVER = 36_500  # days
_BY_HAND = WORK.columns.index("by_hand")


class Finish(NamedTuple):
    basis: str  # what the dates rest on, or why there are none
    expected: date | None = None
    earliest: date | None = None
    latest: date | None = None  # None if the interval has no end


def finish(
    project: Project, left: int, room: Mapping[int, int], names: Mapping[int, str]
) -> Finish:
    """`room` says how many of the submissions that are `left` each annotator can make."""
    today = timezone.now().date()
    daily = _daily(project, today, [*room])
    made, worked = int(daily.sum()), int(daily.any(1).sum())
    if not room:
        return Finish("Nobody annotates yet.")
    if not left:
        return Finish("Nothing is left to annotate.")
    if (beyond := left - sum(room.values())) > 0:
        return Finish(
            f"The team cannot take {beyond:,} of what is left: raise a cap, or add people."
        )
    if made < MIN_SUBMISSIONS or worked < MIN_DAYS:
        return Finish(
            f"Too little to go on: an estimate needs {MIN_SUBMISSIONS} first submissions on"
            f" {MIN_DAYS} of the last {DAYS} days, and there are {made:,} on {worked}."
            " Imports do not count."
        )
    rates = Sample.of(np.column_stack([np.ones(len(daily), int), daily])).resampled()
    rates = rates[:, rates[0] > 0]
    days = estimate(_days_needed(left, np.array([*room.values()]), rates[1:] / rates[0]), worked)
    if days is None or days.value > _FOREVER:
        idle = [
            names[one] for one, n in zip(room, daily.sum(0), strict=True) if room[one] and not n
        ]
        who = (
            f"needs {', '.join(idle)}, with no submission" if idle else "is far more than was done"
        )
        return Finish(f"No estimate: what is left {who} in the last {DAYS} days.")
    return Finish(
        f"Rests on {left:,} submissions left, and on each annotator keeping their pace of the last"
        f" {len(daily)} days, today included ({made:,} first submissions, without imports). The"
        " 95% interval comes from resampling those days.",
        *(today + timedelta(math.ceil(n)) if n and n <= _FOREVER else None for n in days),
    )


def _daily(project: Project, today: date, team: list[int]) -> np.typing.NDArray[np.int64]:
    """Each annotator's first submissions on each recent day, from the first that has any."""
    first = today - timedelta(DAYS - 1)
    recent = ledger.totals(project, WORK, "person_day").filter(cell__gte=str(first))
    counts = {cell: one.sums[_BY_HAND] for cell, one in ledger.samples(recent, WORK).items()}
    days = (first + timedelta(at) for at in range(DAYS))
    daily = np.array([[counts.get(f"{day} {one}", 0) for one in team] for day in days], np.int64)
    return daily[daily.any(1).argmax() :]


def _days_needed(left: int, room: np.typing.NDArray[np.int64], rates: Floats) -> Floats:
    """Everyone works at their rate until they run out of room. `rates` has a row for each person.

    Whichever of them have run out by the end, the others must have done all the rest.
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        order = np.argsort(np.nan_to_num(room[:, None] / rates), 0)
        rooms, paces = room[order], np.take_along_axis(rates, order, 0)
        rest = left - (rooms.cumsum(0) - rooms)
        days = np.where(rest > 0, rest / paces[::-1].cumsum(0)[::-1], 0)
    return days.max(0)  # type: ignore[no-any-return]
