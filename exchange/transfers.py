"""Uploads and downloads, as the services take and give them."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from itertools import chain
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from exchange.archive import writing
from exchange.importing import files, service
from exchange.importing.choices import ImportOptions
from exchange.models import Import
from treebank.formats.sources import File
from treebank.models import Member


def as_file(upload: "UploadedFile[bytes]") -> File:
    def opened() -> Any:
        upload.seek(0)
        return nullcontext(upload)  # Django closes it

    return File(str(upload.name), opened)


def start_import(
    lead: Member,
    uploads: Sequence["UploadedFile[bytes]"],
    corrected: "UploadedFile[bytes] | None",
    options: ImportOptions,
) -> Import:
    files.refuse_large(upload.size for upload in [*uploads, corrected] if upload)
    given = [as_file(upload) for upload in uploads]
    batch = service.receive(
        lead.project, lead.user, given, options, as_file(corrected) if corrected else None
    )
    service.check_soon(batch)
    return batch


def attachment(name: str, blocks: Iterator[bytes]) -> StreamingHttpResponse:
    """The first block is made at once, so that a refusal is still an answer with its cause."""
    return StreamingHttpResponse(
        chain([next(blocks, b"")], blocks),
        content_type="application/octet-stream",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def archive_download(lead: Member) -> StreamingHttpResponse:
    name = (slugify(lead.project.name) or "project") + writing.ENDING
    return attachment(name, writing.archive_for(lead))
