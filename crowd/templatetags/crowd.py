"""Template filters for the pages of crowd studies."""

from django import template
from django.utils.html import format_html, format_html_join
from rapidfuzz.distance import Indel

register = template.Library()


@register.filter
def changes_from(correction: str, original: str) -> str:
    """The correction, with the words that it took out and put in."""
    old, new = original.split(), correction.split()
    parts = []
    # Indel inserts before it deletes. From the new to the old, what was taken out comes first.
    for tag, start, end, first, last in Indel.opcodes(new, old).as_list():
        words = " ".join(new[start:end] if tag == "delete" else old[first:last])
        parts.append([format_html(_MARKUP[tag], words)])
    return format_html_join(" ", "{}", parts)


_MARKUP = {"equal": "{}", "delete": "<ins>{}</ins>", "insert": "<del>{}</del>"}


@register.filter
def duration(seconds: float | None) -> str:
    return "" if seconds is None else "{}:{:02}".format(*divmod(round(seconds), 60))
