"""Sums the stored counts into the dashboard's figures."""

from collections import Counter, defaultdict
from itertools import combinations
from typing import Any

from django.db.models import Count, Sum

from annotation import work
from jobs.models import Job
from scores.models import GoldScore, PairScore, SuffixCount
from treebank.models import Member, Project, User
from treebank.syntax import bootstrap
from treebank.syntax.marks import SUFFIXES
from treebank.syntax.parseval import Rules

Rows = Counter[tuple[int, ...]]  # how many sentences have each row of counts
_PAIRED = [f"{view}_{n}" for view in ("original", "corrected") for n in ("matched", "gold", "test")]


def dashboard(project: Project) -> dict[str, Any]:
    members = project.members.select_related("user").order_by("duty", "id")
    annotators = [member for member in members if member.annotates]
    gold = GoldScore.objects.filter(project=project).aggregate(
        sentences=Count("id"), tokens=Sum("tokens", default=0)
    )
    return {
        "progress": {
            "sentences": project.sentence_count,
            "parsed": project.sentences.filter(sureness__isnull=False).count(),
            "overlap": project.sentences.filter(in_overlap=True).count(),
            "gold": gold["sentences"],
            "gold_tokens": gold["tokens"],
            "awaiting_scores": Job.objects.filter(
                scope=project.pk, brief=True, state__in=Job.OPEN
            ).count(),
            "annotators": [
                {"name": member.user.username, "duty": member.duty, **work.progress(member)}
                for member in annotators
            ],
        },
        "agreement": _agreement(project, annotators),
        "correction": _correction(project),
        "suffixes": _suffixes(project),
        "settings": f"Parseval on {Rules.of(project.scheme).describe()}. {bootstrap.METHOD}.",
    }


def _agreement(project: Project, annotators: list[Member]) -> list[dict[str, Any]]:
    """A row for each pair. Sentences on which the two swap places are turned round to fit."""
    order = [member.user_id for member in annotators]
    pairs: dict[tuple[int, int], defaultdict[str, Rows]] = {
        pair: defaultdict(Counter) for pair in combinations(order, 2)
    }
    swapped = {"reference_start": "other_start", "other_start": "reference_start"}
    scores = PairScore.objects.filter(project=project)
    grouped = scores.values_list("reference", "other", "measure", "matched", "gold", "test")
    for first, second, measure, matched, gold, test, n in grouped.annotate(n=Count("id")):
        if (second, first) in pairs:
            first, second, measure = second, first, swapped.get(measure, measure)
        pairs.setdefault((first, second), defaultdict(Counter))[measure][matched, gold, test] += n
    users = User.objects.in_bulk({user for pair in pairs for user in pair})
    return [
        {
            "reference": users[first].username,
            "other": users[second].username,
            "sentences": rows[PairScore.Measure.BRACKETS].total(),
            **{
                name: bootstrap.f1_data(rows[name])[0] if rows[name] else None
                for name in PairScore.Measure.values
            },
        }
        for (first, second), rows in pairs.items()
    ]


def _correction(project: Project) -> dict[str, Any]:
    scores = GoldScore.objects.filter(project=project)
    starts = {start: f"Started from {label}" for start, label in GoldScore.Start.choices}
    names = {"all": "All gold sentences", "changed": "Those that the correction changes", **starts}
    groups: dict[str, Rows] = {key: Counter() for key in names}
    grouped = scores.filter(empty=False, seen=False).values_list("start", "changed", *_PAIRED)
    for start, changed, *counts, n in grouped.annotate(n=Count("id")):
        for key in ("all", start, *["changed"] * changed):
            groups[key][tuple(counts)] += n
    return {
        "parsers": list(scores.order_by("parser").values_list("parser", flat=True).distinct()),
        "empty": scores.filter(empty=True).count(),
        "seen": scores.filter(seen=True, empty=False).count(),
        "groups": [
            {
                "group": key,
                "name": names[key],
                "sentences": rows.total(),
                **dict(
                    zip(
                        ("original", "corrected", "difference"),
                        bootstrap.f1_data(rows),
                        strict=True,
                    )
                ),
            }
            for key, rows in groups.items()
            if rows
        ],
    }


def _suffixes(project: Project) -> list[dict[str, Any]]:
    """M is counted per 100 gold sentences, the others per 100 gold tokens."""
    lengths = (
        GoldScore.objects.filter(project=project).values_list("tokens").annotate(n=Count("id"))
    )
    found = SuffixCount.objects.filter(project=project).values_list("suffix", "count", "tokens")
    marked = list(found.annotate(n=Count("id")))
    figures = []
    for suffix, meaning in SUFFIXES.items():
        sentences = Counter({(0, tokens): n for tokens, n in lengths})
        for count, tokens, n in (row[1:] for row in marked if row[0] == suffix):
            sentences.update({(0, tokens): -n, (count, tokens): n})
        rows: Rows = Counter()
        for (count, tokens), n in (+sentences).items():
            size = 1 if suffix == "M" else tokens
            rows[count, size, size] += n  # the F1 of such counts is the plain rate
        figures.append(
            {
                "suffix": suffix,
                "meaning": meaning,
                "count": sum(row[0] * n for row, n in rows.items()),
                "rate": bootstrap.f1_data(rows)[0] if rows else None,
                "per": "sentences" if suffix == "M" else "tokens",
            }
        )
    return figures
