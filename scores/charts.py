"""The geometry of the charts. Each repeats its table, and none needs colour to be read."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

from django.utils.safestring import SafeString, mark_safe

from scores.measures import Measure
from scores.reports import Report, Row
from treebank.syntax.bootstrap import Estimate

Link = Callable[[str, str], str]  # to the sentences of a cell and a measure
CATEGORIES = 16  # of a confusion matrix
_SHADES = 5
_TOP, _BOTTOM = 10, 170  # of a plot, in pixels
_WHISKER = '<line class="whisker" x1="{}%" x2="{}%" y1="{}" y2="{}"/>'
_DAYS = {"day": 1, "week": 7, "month": 30.4375}


class Point(NamedTuple):
    """`x` and `width` are percentages."""

    x: float
    width: float
    y: float
    low: float
    high: float
    label: str
    title: str
    href: str


def written(number: float, measure: Measure) -> str:
    sign = "+" if measure.key == "difference" else ""
    return f"{number:{sign}z,.{measure.digits}f}".replace("-", "−")


def top_of(rows: Sequence[Row], measures: Sequence[Measure]) -> float:
    """Where the scale ends: at the measure's own end, or at a round number above all figures."""
    if measures and measures[0].top:
        return measures[0].top
    found = [figure for row in rows for one in measures if (figure := row.figures[one.key])]
    return round_up(max((figure.high or figure.value for figure in found), default=0))


def round_up(most: float) -> float:
    unit = 10.0 ** math.floor(math.log10(most)) if most > 0 else 1.0
    return next(unit * step for step in (1, 2, 4, 6, 8, 10) if unit * step >= most)


def bars(row: Row, measures: Sequence[Measure], top: float) -> SafeString:
    """A table's cell with a bar for each measure. Of two, the first is hollow."""
    drawn = (
        bar(figure, top, kind="bar" if one is measures[-1] else "bar hollow")
        for one in measures
        if (figure := row.figures[one.key])
    )
    return mark_safe(f'<td class="chart">{"".join(drawn)}</td>')


def bar(figure: Estimate, top: float, bottom: float = 0.0, kind: str = "bar") -> SafeString:
    """A bar from zero, which may lie inside the scale, with a whisker for the interval."""
    zero, value, low, high = (
        round(100 * max(0, (n or 0) - bottom) / (top - bottom), 2) for n in (0, *figure)
    )
    lines = (
        [] if figure.low is None else [(low, high, 9, 9), (low, low, 4, 14), (high, high, 4, 14)]
    )
    whisker = "".join(_WHISKER.format(*line) for line in lines)
    return mark_safe(
        '<svg aria-hidden="true"><rect class="track" y="3" width="100%" height="12" rx="3"/>'
        f'<rect class="{kind}" x="{min(zero, value)}%" y="3" width="{abs(value - zero):.2f}%"'
        f' height="12" rx="3"/>{whisker}</svg>'
    )


def plot(report: Report, rows: Sequence[Row], link: Link) -> dict[str, Any] | None:
    """The table's first measure along a true axis of time."""
    measure, period = report.table.measures[0], report.table.by
    shown = [(row, figure) for row in reversed(rows) if (figure := row.figures[measure.key])]
    if not shown:
        return None
    top, bottom = top_of(rows, [measure]), 0.0
    if report.table.chart == "line":
        bottom = min(80, min(figure.low or figure.value for _, figure in shown) // 20 * 20)
    days = [date.fromisoformat(f"{row.cell}-01"[:10]).toordinal() for row, _ in shown]
    steps = [round((day - days[0]) / _DAYS[period]) for day in days]
    width, points, free = 100 / max(steps[-1] + 1, 7), [], 0.0

    def height(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - bottom) / (top - bottom), 1)

    for step, (row, figure) in zip(steps, shown, strict=True):
        x = round(width * (step + 0.5), 2)
        label, free = (row.name, x + 13) if free <= x < 96 else ("", free)
        y, low, high = (height(figure.value if n is None else n) for n in figure)
        title = f"{row.name}: {written(figure.value, measure)}"
        href = link(row.cell, measure.key)
        points.append(Point(x, round(0.7 * width, 2), y, low, high, label, title, href))
    ticks = (bottom + (top - bottom) * part / 2 for part in range(3))
    return {
        "title": measure.title,
        "points": points,
        "segments": list(pairwise(points)),
        "ticks": [(height(tick), f"{tick:,.10g}") for tick in ticks],
        "bottom": _BOTTOM,
    }


def matrix(report: Report, link: Link) -> dict[str, Any] | None:
    """The categories that are confused most. The more often, the darker a cell."""
    counts = {tuple(cell.split(" ", 1)): int(one.sums[0]) for cell, one in report.samples.items()}
    confused, used = Counter[str](), Counter[str]()
    for pair, count in counts.items():
        for name in pair:
            used[name] += count
            confused[name] += count * (pair[0] != pair[1])
    names = sorted(used, key=lambda name: (-confused[name], -used[name], name))[:CATEGORIES]
    most = max((count for pair, count in counts.items() if pair[0] != pair[1]), default=1)

    def square(ours: str, theirs: str) -> tuple[str, str, str]:
        if not (count := counts.get((ours, theirs))):
            return "same" * (ours == theirs), "", ""
        shade = math.ceil(_SHADES * math.sqrt(count / most))
        kind = "same" if ours == theirs else f"shade-{shade}"
        return kind, f"{count:,}", link(f"{ours} {theirs}", "")

    rows = [(ours, [square(ours, theirs) for theirs in names]) for ours in names]
    return {"names": names, "rows": rows, "of": len(used)} if names else None
