"""An import's files, kept in its folder, and the limits on them."""

import hashlib
import shutil
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import PureWindowsPath

from exchange.models import Import
from treebank.formats.recognising import size_inside, unpacked
from treebank.formats.sources import File
from treebank.syntax.errors import InputError

MAX_UPLOAD = 250 << 20  # bytes, of all files together
MAX_UNPACKED = 1 << 30
MAX_LINES = 50_000_000
_CORRECTED = "corrected"


def own_name(file: File) -> str:
    """Without its folders, in characters that a database can hold."""
    name = PureWindowsPath(file.name).name.encode(errors="replace").decode().replace("\0", "")
    return name or "file"


def refuse_large(sizes: Iterable[int | None]) -> None:
    if sum(size or 0 for size in sizes) > MAX_UPLOAD:
        raise InputError(
            f"the files are larger than the limit of {MAX_UPLOAD >> 20} MB: zip them, or"
            " import them in parts"
        )


def keep(batch: Import, files: Sequence[File], corrected: File | None) -> None:
    batch.folder.mkdir(parents=True, exist_ok=True)
    for name, file in [*enumerate(files), (_CORRECTED, corrected)]:
        if file:
            with file.open() as given, (batch.folder / str(name)).open("wb") as kept:
                shutil.copyfileobj(given, kept)


def kept(batch: Import, encoding: str = "utf-8") -> tuple[list[File], File | None]:
    def one(place: object, name: str) -> File:
        return File.at(batch.folder / str(place), name)._replace(encoding=encoding)

    corrected = one(_CORRECTED, batch.corrected_file) if batch.corrected_file else None
    return [one(*pair) for pair in enumerate(batch.files)], corrected


def remove(batch: Import) -> None:
    shutil.rmtree(batch.folder, ignore_errors=True)


class TooMuchError(ValueError):
    """Ends a whole check, whatever the lead would skip."""


class Allowance:
    """Counts what files unpack to."""

    def __init__(self, size: int = MAX_UNPACKED) -> None:
        self.size = self.bytes_left = size
        self.lines_left = MAX_LINES

    def digest_of(self, file: File) -> str:
        digest = hashlib.sha256()
        for block in file.blocks():
            digest.update(block)
            self._spend(len(block), max(block.count(b"\n"), block.count(b"\r")))
        self._spend(size_inside(file), 0)
        return digest.hexdigest()[:32]

    def _spend(self, size: int, lines: int) -> None:
        self.bytes_left -= size
        self.lines_left -= lines
        if min(self.bytes_left, self.lines_left) < 0:
            raise TooMuchError(
                f"Unpacked, the files are past the limit of {self.size >> 20:,} MB or"
                f" {MAX_LINES:,} lines. Import them in parts."
            )


def measured(
    given: Iterable[File],
    corrected: File | None,
    allowance: Allowance,
    stack: ExitStack,
    on_fault: Callable[[InputError, str], None],
) -> list[tuple[File, str]]:
    """Each file, out of its zip, with its digest. Too much is refused before it is read."""
    found = []
    for upload in given:
        try:
            inside = list(unpacked(upload, stack))
            if not inside:
                raise InputError("the zip is empty")
        except InputError as error:
            on_fault(error, upload.name)
            continue
        for file in inside:
            try:
                found.append((file, allowance.digest_of(file)))
            except InputError as error:
                on_fault(error, file.name)
    if corrected:
        with suppress(InputError):  # reading it will tell
            allowance.digest_of(corrected)
    return found
