"""The stored counts: each sentence's facts in blocks, and totals that are kept in step with them.

A dashboard without a filter reads only totals. One with a filter sums the blocks.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

import msgspec
import numpy as np
from django.db.models import Count, F, QuerySet

from scores.facts import GROUPINGS, Fact, Facts, cells, pack_array, unpack_array
from scores.models import Block, Ledger, Total
from scores.series import STANDING, Series
from treebank.models import Project
from treebank.syntax.bootstrap import MANY, Rows, Sample

BLOCK = 512  # sentence ids. A submit rewrites one block of each series, and a filter reads them all
Key = tuple[str, str, str]  # a total's series, grouping and cell


def scan(project: Project, series: Series, ids: tuple[int, int] | None = None) -> Facts:
    """All of a series' facts, or at least those about the sentences in a range of `ids`."""
    blocks = Block.objects.filter(project=project, series=series.name).order_by("number")
    if ids:
        blocks = blocks.filter(number__range=[pk // BLOCK for pk in ids])
    width = len(series.columns)
    parts = [Facts.unpack(data, width) for data in blocks.values_list("data", flat=True)]
    return Facts.joined(parts) if parts else Facts.of([], width)


def totals(project: Project, series: Series, grouping: str) -> QuerySet[Total]:
    return Total.objects.filter(project=project, series=series.name, grouping=grouping)


def samples(rows: QuerySet[Total], series: Series) -> dict[str, Sample]:
    found = rows.values_list("cell", "size", "data")
    return {cell: _unpack(size, data, series) for cell, size, data in found}


def lock(project: Project) -> None:
    """Do this first in the transaction that calls `replace`."""
    Ledger.objects.select_for_update().get_or_create(project=project)


def replace(project: Project, changes: Mapping[Series, Mapping[int, Sequence[Fact]]]) -> None:
    """In each series, give these sentences these facts in place of those that they have."""
    named = {series.name: series for series in changes}
    exchanges: dict[Key, tuple[Rows, Rows]] = {}
    for series, (old, new) in _replace_in_blocks(project, changes).items():
        none = old.counts[:0]
        for grouping in series.rolled_up:
            gone, come = (cells(facts, GROUPINGS[grouping](facts)) for facts in (old, new))
            for cell in gone | come:
                before, after = (side[cell].rows if cell in side else none for side in (gone, come))
                if not np.array_equal(before, after):
                    exchanges[series.name, grouping, cell] = before, after
    _replace_in_totals(project, named, exchanges)


def vanished(project: Project, blocks_at_most: int) -> list[int]:
    """Some of the sentences that have been deleted since they were counted."""
    number = F("sentence_id") / BLOCK
    scored = project.gold.filter(scored=True).values_list(number).annotate(n=Count("pk"))
    alive, gone, blocks = dict(scored.order_by()), list[int](), 0
    held = Block.objects.filter(project=project, series=STANDING.name)
    for at, size in held.values_list("number", "size"):
        if size != alive.get(at, 0) and blocks < blocks_at_most:
            ids = Facts.unpack(held.get(number=at).data, len(STANDING.columns)).sentence.tolist()
            missing = {*ids} - {*project.gold.filter(pk__in=ids).values_list("pk", flat=True)}
            gone, blocks = [*gone, *missing], blocks + bool(missing)
    return gone


def _replace_in_blocks(
    project: Project, changes: Mapping[Series, Mapping[int, Sequence[Fact]]]
) -> dict[Series, tuple[Facts, Facts]]:
    """Returns each series' old and new facts about the sentences."""
    found = Block.objects.filter(
        project=project,
        series__in=[series.name for series in changes],
        number__in={pk // BLOCK for by_sentence in changes.values() for pk in by_sentence},
    )
    stored = {(block.series, block.number): block for block in found}
    exchanged, written = {}, []
    for series, by_sentence in changes.items():
        width, olds, news = len(series.columns), [], []
        for number, ids in _by_block(by_sentence).items():
            block = stored.get((series.name, number))
            held = Facts.unpack(block.data, width) if block else Facts.of([], width)
            going = np.isin(held.sentence, ids)
            new = Facts.of([fact for pk in ids for fact in by_sentence[pk]], width)
            if going.any() or len(new.sentence):
                olds.append(held.where(going))
                news.append(new)
                facts = Facts.joined([held.where(~going), new])
                written.append(block_of(project, series, number, facts))
        if olds:
            exchanged[series] = Facts.joined(olds), Facts.joined(news)
    _save(Block.objects.filter(project=project), written, ["series", "number"])
    return exchanged


def _by_block(sentence_ids: Iterable[int]) -> dict[int, list[int]]:
    blocks = defaultdict(list)
    for pk in sorted(sentence_ids):
        blocks[pk // BLOCK].append(pk)
    return blocks


def _replace_in_totals(
    project: Project, named: Mapping[str, Series], exchanges: Mapping[Key, tuple[Rows, Rows]]
) -> None:
    own = Total.objects.filter(project=project)
    stored: dict[Key, Sample] = {}
    for group, keys in _by_grouping(exchanges).items():
        rows = own.filter(series=group[0], grouping=group[1], cell__in=[key[2] for key in keys])
        stored |= {(*group, cell): one for cell, one in samples(rows, named[group[0]]).items()}
    changed = {
        key: stored[key].exchanged(old, new) if key in stored else Sample.of(new)
        for key, (old, new) in exchanges.items()
    }
    # A cell that has become small needs its rows again, which only the blocks still have.
    shrunk = [key for key, sample in changed.items() if sample is None]
    for (name, grouping), keys in _by_grouping(shrunk).items():
        facts = scan(project, named[name])
        found = cells(facts, GROUPINGS[grouping](facts))
        for key in keys:
            changed[key] = Sample.of(found[key[2]].rows if key[2] in found else facts.counts[:0])
    written = [total_of(project, key, sample) for key, sample in changed.items() if sample]
    _save(own, written, ["series", "grouping", "cell"])


def _by_grouping(keys: Collection[Key]) -> dict[tuple[str, str], list[Key]]:
    groups = defaultdict(list)
    for key in keys:
        groups[key[:2]].append(key)
    return groups


def _save(
    own: QuerySet[Block] | QuerySet[Total], rows: list[Block] | list[Total], key: list[str]
) -> None:
    own.bulk_create(
        rows,  # type: ignore[arg-type]
        update_conflicts=True,
        unique_fields=["project", *key],
        update_fields=["size", "data"],
    )
    if empty := [row.pk for row in rows if not row.size]:
        own.filter(pk__in=empty).delete()


def block_of(project: Project, series: Series, number: int, facts: Facts) -> Block:
    size = len(facts.sentence)
    return Block(project=project, series=series.name, number=number, size=size, data=facts.pack())


def total_of(project: Project, key: Key, sample: Sample) -> Total:
    kept = sample.moments if sample.rows is None or sample.size > MANY else sample.rows
    place = dict(zip(("series", "grouping", "cell"), key, strict=True))
    data = msgspec.msgpack.encode(pack_array(kept))
    return Total(project=project, **place, size=sample.size, data=data)


def _unpack(size: int, data: bytes | memoryview, series: Series) -> Sample:
    kept = unpack_array(msgspec.msgpack.decode(data)).reshape(-1, len(series.columns))
    return Sample(size, moments=kept) if size > MANY else Sample(size, kept)
