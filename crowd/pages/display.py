"""Results as a page shows them, in the dashboards' tables and charts."""

from collections.abc import Sequence
from typing import Any

from crowd.fluency.results import COUNTS, FIGURES
from crowd.models import Rating
from crowd.rating.results import TABLES
from scores import charts
from scores.measures import Measure
from scores.reports import Row
from treebank.syntax.bootstrap import Estimate

Found = dict[str, Any]
_HEIGHT, _BOTTOM = 80, 90  # of a histogram, in pixels
_MOST_HISTOGRAMS = 12
_SHARES = [Measure(rating, f"{label}, %", None) for rating, label in Rating.choices]
# Each table's title, counts and figures, and how many of the last figures are drawn.
_FLUENCY_TABLES = [
    (
        "Skips",
        "items annotated annotations skips skipped_twice",
        "skips_per_item skips_per_annotation",
        1,
    ),
    ("Marked fine, and edit rate", "annotations", "corpus_ter mean_ter fine", 1),
    ("Length and vocabulary", "annotations", "length_change ttr_before ttr_after", 2),
    ("Agreement", "pairs", "identical", 1),
]
_DISTRIBUTIONS = {
    "skips": ("Skips for each item shown", "items"),
    "ter": ("Translation edit rate, %", "annotations"),
    "length": ("Change in characters (up to so many), by confidence", "annotations"),
    "ttr": ("Type-token ratio", "annotations"),
}


def fluency(results: Found, items_page: str) -> Found:
    rows, tables = [*results["groups"], results["total"]], []
    for title, counts, keys, drawn in _FLUENCY_TABLES:
        figures = [FIGURES[key] for key in keys.split()]
        counted = {key: COUNTS[key] for key in counts.split()}
        tables.append({"title": title} | _table(rows, counted, figures, figures[-drawn:]))
    histograms = [
        (title, _histograms(results["distributions"][key], unit, items_page))
        for key, (title, unit) in _DISTRIBUTIONS.items()
    ]
    return {"results": results, "tables": tables, "histograms": histograms}


def ratings(results: Found) -> Found:
    def block(found: Found) -> Found:
        rows = [row | {"name": row["method"]} for row in found["rows"]]
        return found | _table(rows, {"ratings": "Ratings"}, _SHARES, _SHARES[:1])

    tables = [(title, [*map(block, results[key])]) for key, title in TABLES.items()]
    return {"results": results, "tables": [table for table in tables if table[1]]}


def _table(
    rows: Sequence[Found], counts: dict[str, str], figures: list[Measure], drawn: list[Measure]
) -> Found:
    shown = [
        Row("", "", "", 0, {one.key: row[one.key] and Estimate(**row[one.key]) for one in drawn})
        for row in rows
    ]
    top = charts.top_of(shown, drawn)
    lines = [
        {
            "name": row["name"],
            "counts": [row[key] for key in counts],
            "figures": [(one, row[one.key]) for one in figures],
            "bars": charts.bars(estimates, drawn, top),
        }
        for row, estimates in zip(rows, shown, strict=True)
    ]
    return {"counts": counts, "figures": figures, "drawn": drawn, "top": top, "lines": lines}


def _histograms(distribution: Found, unit: str, href: str) -> list[Found]:
    """One for each of the largest series, as percentages on one scale."""
    series = [one for one in distribution["series"] if any(one["counts"])]
    largest = sorted(series, key=lambda one: -sum(one["counts"]))[:_MOST_HISTOGRAMS]
    most = max((100 * max(one["counts"]) / sum(one["counts"]) for one in largest), default=0)
    top, width, plots = -(-most // 20) * 20, 100 / len(distribution["bins"]), []
    for one in (one for one in series if one in largest):
        total, points = sum(one["counts"]), []
        for at, (label, count) in enumerate(zip(distribution["bins"], one["counts"], strict=True)):
            x, y = (
                round(width * (at + 0.5), 2),
                round(_BOTTOM - _HEIGHT * 100 * count / total / top, 1),
            )
            title = f"{label}: {count:,} of {total:,}"
            points.append(charts.Point(x, round(0.8 * width, 2), y, y, y, label, title, href))
        plots.append(
            {
                "title": f"{one['name']}: {total:,} {unit}",
                "axis": "as a histogram",
                "points": points,
                "ticks": [(_BOTTOM - _HEIGHT * part, f"{top * part:g}%") for part in (0, 0.5, 1)],
                "bottom": _BOTTOM,
            }
        )
    return plots
