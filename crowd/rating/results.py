"""Ratings by method, and within each method by evaluator group and by level."""

from collections import defaultdict
from typing import Any

import numpy as np
from django.db.models import Count, Q

from crowd import pool
from crowd.models import Judgement, Rating, Study
from treebank.syntax import bootstrap
from treebank.syntax.bootstrap import Sample

ALL = "Both methods"
TABLES = {"methods": "Method", "groups": "Evaluator group", "levels": "Level"}
Tally = dict[int, Any]  # for each item, how often it got each rating


def results(study: Study) -> dict[str, Any]:
    """An example that both methods chose is rated once, and counts for each."""
    items = {item.pk: item for item in pool.real_items(study).only("study", "level", "ranks")}
    counts = [Count("pk", filter=Q(rating=rating)) for rating in Rating]
    rated = Judgement.objects.filter(item__study=study, counted=True)
    rows = rated.values_list("item", "participant__group").annotate(
        **dict(zip(Rating.values, counts, strict=True))
    )
    tallies: dict[tuple[str, str], Tally] = defaultdict(lambda: defaultdict(int))
    for pk, group, *ratings in rows:
        if item := items.get(pk):
            for table, name in zip(TABLES, ("All", group, item.level), strict=True):
                if name:
                    tallies[table, name][pk] += np.array(ratings)
    methods = sorted({method for item in items.values() for method in item.ranks})
    found: dict[str, Any] = {table: [] for table in TABLES}
    for (table, name), tally in sorted(tallies.items()):
        chosen = np.array([[method in items[pk].ranks for method in methods] for pk in tally])
        found[table].append(_block(name, np.array([*tally.values()]), methods, chosen))
    return found | {"intervals": bootstrap.METHOD}


def _block(name: str, ratings: Any, methods: list[str], chosen: Any) -> dict[str, Any]:
    """`ratings` and `chosen` have a row for each item."""
    columns = (chosen[:, :, None] * ratings[:, None, :]).reshape(len(ratings), -1)
    sums = Sample.of(columns).resampled().reshape(len(methods), len(Rating), -1)
    sums = np.concatenate([sums, sums.sum(0, keepdims=True)])
    shares = bootstrap.share(sums, sums.sum(1, keepdims=True))

    def estimate(values: Any) -> dict[str, Any] | None:
        found = bootstrap.estimate(values, len(ratings))
        return found._asdict() if found else None

    rows = [
        {"method": method, "ratings": round(total[:, 0].sum())}
        | dict(zip(Rating.values, map(estimate, share), strict=True))
        for method, total, share in zip([*methods, ALL], sums, shares, strict=True)
    ]
    lead = estimate(shares[0, 0] - shares[1, 0]) if len(methods) == 2 else None
    return {"name": name, "rows": rows, "difference": lead}


def table(found: dict[str, Any]) -> list[list[object]]:
    """The rows of `results`, for a spreadsheet."""
    ends = {"value": ", %", "low": ": low", "high": ": high"}
    titles = [label + end for label in Rating.labels for end in ends.values()]
    rows: list[list[object]] = [["By", "Name", "Method", "Ratings", *titles]]
    for key, title in TABLES.items():
        for block in found[key]:
            for row in block["rows"]:
                shares = [(row[rating] or {}).get(end) for rating in Rating for end in ends]
                rows.append([title, block["name"], row["method"], row["ratings"], *shares])
    return rows
