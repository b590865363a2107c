"""Facts as NumPy columns: packing them for the database, and summing them into cells."""

import zlib
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from treebank.syntax.bootstrap import Rows

Column = NDArray[np.integer[Any]]
Packed = tuple[str, bytes]
_EPOCH = date(1970, 1, 1)
_PEOPLE = 2**31  # ids are lower, so two numbers fit into one code


class Fact(NamedTuple):
    sentence: int
    document: int
    day: int
    first: int  # annotators' ids, or 0
    second: int
    name: str
    counts: Sequence[int]


class Facts(NamedTuple):
    """A column for each field of `Fact`. The facts of one sentence stand together."""

    sentence: Column
    document: Column
    day: Column
    first: Column
    second: Column
    name: Column  # places in `names`
    counts: Rows
    names: list[str]

    @classmethod
    def of(cls, facts: Sequence[Fact], width: int) -> "Facts":
        *keys, named, counts = zip(*facts, strict=True) if facts else [()] * len(Fact._fields)
        places: dict[str, int] = {}
        keys.append(tuple(places.setdefault(name, len(places)) for name in named))
        rows = np.array(counts, np.uint32).reshape(len(facts), width)
        return cls._make([*(np.array(key, np.int64) for key in keys), rows, [*places]])

    @classmethod
    def joined(cls, parts: Sequence["Facts"]) -> "Facts":
        names = sorted({name for part in parts for name in part.names})
        places, kind = {name: at for at, name in enumerate(names)}, np.min_scalar_type(len(names))
        renamed = (
            part._replace(name=np.array([places[one] for one in part.names], kind).take(part.name))
            for part in parts
        )
        columns = zip(*(part[:-1] for part in renamed), strict=True)
        return cls._make([*map(np.concatenate, columns), names])

    def where(self, wanted: NDArray[np.bool_]) -> "Facts":
        if wanted.all():
            return self
        places = np.flatnonzero(wanted)
        return Facts._make([*(column.take(places, 0) for column in self[:-1]), self.names])

    def pack(self) -> bytes:
        used, name = np.unique(self.name, return_inverse=True)
        columns = map(pack_array, self._replace(name=name)[:-1])
        return zlib.compress(msgspec.msgpack.encode([[self.names[n] for n in used], [*columns]]), 1)

    @classmethod
    def unpack(cls, data: bytes | memoryview, width: int) -> "Facts":
        names, columns = msgspec.msgpack.decode(zlib.decompress(data))
        *keys, counts = map(unpack_array, columns)
        return cls._make([*keys, counts.reshape(len(keys[0]), width), names])


def pack_array(array: NDArray[Any]) -> Packed:
    """Whole numbers take the fewest bytes that hold them."""
    if array.dtype.kind != "f":
        top = int(array.max(initial=0))
        array = array.astype(np.min_scalar_type(top) if top < 2**32 else np.int64)
    return array.dtype.str, array.tobytes()


def unpack_array(packed: Packed) -> NDArray[Any]:
    return np.frombuffer(packed[1], packed[0])


def day_of(when: date) -> int:
    return when.toordinal() - _EPOCH.toordinal()


def _date(day: int) -> str:
    return str(_EPOCH + timedelta(day))


def _both(major: Column, minor: Column) -> Column:
    return major.astype(np.int64) * _PEOPLE + minor


def _months(facts: Facts) -> Column:
    return facts.day.astype("M8[D]").astype("M8[M]").astype(np.int64)


Grouped = tuple[Column, Callable[[int], str]]  # a code for each fact, and the cell of each code
GROUPINGS: dict[str, Callable[[Facts], Grouped]] = {
    "all": lambda facts: (np.zeros(len(facts.day), np.uint8), lambda _: "all"),
    "name": lambda facts: (facts.name, facts.names.__getitem__),
    "document": lambda facts: (facts.document, str),
    "person": lambda facts: (facts.first, str),
    "pair": lambda facts: (
        _both(facts.first, facts.second),
        lambda code: f"{code // _PEOPLE} {code % _PEOPLE}",
    ),
    "person_day": lambda facts: (
        _both(facts.day, facts.first),
        lambda code: f"{_date(code // _PEOPLE)} {code % _PEOPLE}",
    ),
    "day": lambda facts: (facts.day, _date),
    "week": lambda facts: (facts.day - (facts.day + 3) % 7, _date),  # its Monday
    "month": lambda facts: (_months(facts), lambda code: str(np.datetime64(code, "M"))),
}


class Cell(NamedTuple):
    """A row of counts for each of its sentences."""

    sentences: Column
    rows: Rows


def cells(facts: Facts, grouped: Grouped) -> dict[str, Cell]:
    """Facts of one sentence in one cell are added up, as they are not independent."""
    codes, cell_of = grouped
    if not len(codes):
        return {}
    small = codes.astype(np.min_scalar_type(codes.max()), copy=False)  # these get a radix sort
    order = np.argsort(small, kind="stable")
    codes, sentences, rows = codes[order], facts.sentence[order], facts.counts.take(order, 0)
    if not (fresh := _changes(codes) | _changes(sentences)).all():
        starts = np.flatnonzero(fresh)
        codes, sentences = codes[starts], sentences[starts]
        rows = np.add.reduceat(rows, starts, dtype=np.uint32)
    edges = np.flatnonzero(_changes(codes)).tolist()
    return {
        cell_of(int(codes[start])): Cell(sentences[start:end], rows[start:end])
        for start, end in zip(edges, [*edges[1:], None], strict=True)
    }


def _changes(column: Column) -> NDArray[np.bool_]:
    return np.concatenate([[True], column[1:] != column[:-1]])
