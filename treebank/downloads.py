"""Responses that a browser saves as files."""

from collections.abc import Iterable

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from treebank.formats.table import csv_lines


def csv_response(title: str, rows: Iterable[Iterable[object]]) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, f"{slugify(title) or 'table'}.csv")
    return StreamingHttpResponse(
        csv_lines(rows),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )
