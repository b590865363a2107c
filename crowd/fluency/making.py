"""Makes a fluency study from a project's sentences."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from django.db.models import Func, IntegerField, OuterRef, QuerySet, Subquery

from crowd import studies
from crowd.models import Item, Kind, Study
from treebank.formats.text import one_line
from treebank.metadata import value_of
from treebank.models import Project, Sentence
from treebank.syntax.errors import InputError

MAX_TOKENS = 200  # TER takes seconds on longer ones
MAX_TESTS = 20
INSTRUCTIONS = (
    "You will see short texts, written or spoken, one at a time. Many have mistakes.\n\n"
    "Rewrite each so that it keeps its meaning and sounds natural to you. Change as much as that"
    " takes, and not only the grammar. If it is natural already, tick “No correction needed”."
    " Skip it only if you cannot tell what it means."
)
_TESTS = {
    "en": [
        (
            "My brother have two childs.",
            ["My brother has two children.", "My brother has two kids."],
        ),
        (
            "There is seven day in a week.",
            [
                "There are seven days in a week.",
                "There are 7 days in a week.",
                "A week has seven days.",
            ],
        ),
    ],
    "fr": [
        ("Mon frère ont deux enfant.", ["Mon frère a deux enfants."]),
        (
            "Il y a sept jour dans un semaine.",
            ["Il y a sept jours dans une semaine.", "Une semaine compte sept jours."],
        ),
    ],
}


def defaults(project: Project) -> dict[str, Any]:
    tests = _TESTS.get(project.language, [])
    return {
        "instructions": INSTRUCTIONS,
        "consent": studies.CONSENT,
        "items_each": 16,
        "judgements_wanted": 3,
        "skips_each": 8,
        "set_aside_after": 5,
        "balance_by": _key_like(project, "cefr", "level", "niveau"),
        "prompt_key": _key_like(project, "prompt", "consigne"),
        "neighbours": True,
        "tests": [{"text": text, "accepted": accepted} for text, accepted in tests],
    }


def _key_like(project: Project, *names: str) -> str:
    keys: list[str] = project.metadata_keys
    return next((key for name in names for key in keys if name in key.casefold()), "")


def create(
    project: Project,
    *,
    documents: Sequence[int] = (),
    sentences: Sequence[int] = (),
    metadata: Mapping[str, str] | None = None,
    min_tokens: int | None = None,
    max_tokens: int | None = None,
    sample: int | None = None,
    **given: Any,
) -> Study:
    settings = defaults(project) | given
    tests = _test_items(settings.pop("tests"))
    context = {name: settings.pop(name) for name in ("prompt_key", "neighbours")}
    for key in (settings["balance_by"], context["prompt_key"], *(metadata or ())):
        if key and key not in project.metadata_keys:
            raise InputError(f"this project has no metadata called “{key}”")
    if not sentences:
        _refuse_unsplit(project, documents)
    chosen = project.sentences.alias(length=_Length("offsets")).filter(
        length__gte=min_tokens or 1,
        length__lte=max_tokens or MAX_TOKENS,
        document__sentence_count__isnull=False,
    )
    for field, ids, own in (
        ("document", documents, project.documents),
        ("pk", sentences, project.sentences),
    ):
        if ids:
            if own.filter(pk__in=ids).count() < len(set(ids)):
                raise InputError("some of those texts or sentences are not in this project")
            chosen = chosen.filter(**{f"{field}__in": ids})
    for key, value in (metadata or {}).items():
        chosen = chosen.alias(value=value_of(key)).filter(value=value)
    items = items_for(
        project, _draw(chosen, settings["balance_by"], sample), settings["balance_by"], **context
    )
    return studies.create(project, [*items, *tests], kind=Kind.FLUENCY, **settings)


def _refuse_unsplit(project: Project, documents: Sequence[int]) -> None:
    """A study's items are fixed, so it would lack that text's sentences for good."""
    texts = project.documents.filter(pk__in=documents) if documents else project.documents
    if text := texts.filter(sentence_count=None).first():
        raise InputError(
            f"“{text.name}” is not yet split into sentences: wait for that, or choose other texts"
        )


class _Length(Func):
    function, output_field = "jsonb_array_length", IntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, function="json_array_length")


def _draw(sentences: QuerySet[Sentence], balance_by: str, sample: int | None) -> list[int]:
    """A sample takes as many from each level as the smaller levels allow."""
    levels = defaultdict(list)
    for pk, level in sentences.order_by().values_list("pk", value_of(balance_by)):
        levels[level].append(pk)
    ids = [pk for level in levels.values() for pk in level]
    if sample:
        shuffled = [random.sample(level, min(sample, len(level))) for level in levels.values()]
        random.shuffle(shuffled)
        ids = [pk for turn in zip_longest(*shuffled) for pk in turn if pk][:sample]
    if not ids:
        raise InputError("no sentence fits that choice")
    if len(ids) > studies.MAX_ITEMS:
        raise InputError(
            f"that is {len(ids):,} sentences, and a study holds {studies.MAX_ITEMS:,} at most:"
            " choose fewer, or draw a sample"
        )
    return ids


def items_for(
    project: Project, ids: Sequence[int], balance_by: str, *, prompt_key: str, neighbours: bool
) -> Iterator[Item]:
    """In the order of the texts."""
    near = project.sentences.filter(document=OuterRef("document")).values("text")
    rows = project.sentences.filter(pk__in=ids).annotate(
        level=value_of(balance_by),
        prompt=value_of(prompt_key),
        before=Subquery(near.filter(number__lt=OuterRef("number")).order_by("-number")[:1]),
        after=Subquery(near.filter(number__gt=OuterRef("number")).order_by("number")[:1]),
    )
    for row in rows:
        yield Item(
            sentence=row,
            text=one_line(row.text),
            tokens=row.tokens,
            level=row.level,
            prompt=row.prompt,
            before=(neighbours and row.before) or "",
            after=(neighbours and row.after) or "",
        )


def _test_items(tests: Sequence[Mapping[str, Any]]) -> list[Item]:
    if len(tests) > MAX_TESTS:
        raise InputError(f"a study has {MAX_TESTS} test items at most")
    items = []
    for test in tests:
        text, accepted = one_line(test["text"]), [one_line(one) for one in test["accepted"]]
        if not (text and accepted and all(accepted)):
            raise InputError(f"the test item “{text[:100]}” needs a text and an accepted answer")
        if len(text.split()) > MAX_TOKENS:
            raise InputError(f"a test item has {MAX_TOKENS} words at most")
        items.append(Item(text=text, accepted=accepted))
    return items
