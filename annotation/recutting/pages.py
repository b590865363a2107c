"""A document's sentences, and the page on which a lead corrects one."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

import regex
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from annotation.access import led_sentence
from annotation.recutting import sentences
from treebank import access
from treebank.models import Document, Member, Sentence
from treebank.syntax.errors import InputError

PAGE_SIZE = 100


def sentences_of(document: Document, words: str) -> QuerySet[Sentence]:
    found = document.sentences.order_by("number")
    return found.filter(text__icontains=words.replace("\0", "")) if words else found


def document(request: HttpRequest, project_id: int, document_id: int) -> HttpResponse:
    member = access.overseer(request.user, project_id)
    found = get_object_or_404(member.project.documents, pk=document_id)
    words = request.GET.get("q", "").strip()[:200]
    page: Page[Sentence] = Paginator(sentences_of(found, words), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    context = {"member": member, "document": found, "page": page, "words": words}
    return render(request, "recutting/document.html", context)


def recut(request: HttpRequest, sentence_id: int) -> HttpResponse:
    lead, sentence = led_sentence(request.user, sentence_id)
    if request.method == "POST":
        try:
            messages.success(request, _correct(lead, sentence, request.POST))
        except InputError as error:
            messages.error(request, error.sentence)
        return redirect("recut", sentence_id)
    previous = sentences.neighbour(sentence, -1)
    context = {
        "member": lead,
        "sentence": sentence,
        "version": sentences.version(sentence),
        "pieces": list(_pieces(sentence)),
        "previous": previous,
        "previous_version": previous and sentences.version(previous),
        "following": sentences.neighbour(sentence, 1),
        "list_page": (sentence.number - 1) // PAGE_SIZE + 1,
        "trees": sentence.annotations.filter(version__gt=0).count(),
    }
    return render(request, "recutting/recut.html", context)


def _correct(lead: Member, sentence: Sentence, sent: QueryDict) -> str:
    seen = sent.get("version", "")
    if "join" in sent:
        sentences.join(lead, sentence, seen=seen)
        return "The two sentences are one now."
    if "after" in sent:
        counts = {str(count): count for count in range(len(sentence.offsets))}
        sentences.split(lead, sentence, seen=seen, after=counts.get(sent.get("after", ""), 0))
        return "The sentence is two now."
    chosen = set(sent.getlist("cut"))
    tokens, word = [], ""
    for piece in _pieces(sentence):
        word += piece.text
        if piece.fixed or str(piece.end) in chosen:
            tokens.append(word)
            word = ""
        else:
            word += piece.gap
    sentences.retokenise(lead, sentence, seen=seen, tokens=tokens)
    return "The tokens are corrected."


class Piece(NamedTuple):
    """A character as a reader sees it, and what follows it."""

    text: str
    end: int
    gap: str = ""
    cut: bool = False  # a token ends here
    fixed: bool = False  # and must


def _pieces(sentence: Sentence) -> Iterator[Piece]:
    text = sentence.text
    for (start, end), following in zip_longest(sentence.offsets, sentence.offsets[1:]):
        # No token may begin or end in a space, so one inside a token goes with both neighbours.
        *inner, last = regex.finditer(r"\X(?:\s+\X)*", text, pos=start, endpos=end)
        yield from (Piece(found[0], found.end()) for found in inner)
        gap = text[end : following[0]] if following else " "
        yield Piece(last[0], end, gap, True, not sentences.can_be_inside_a_token(gap))
