"""Texts for studies, and a participant whose browser runs no scripts."""

import html
import re
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from crowd.models import Judgement, Study
from treebank import documents, metadata
from treebank.models import DocumentText


def add_lines(project, name, lines, **values):
    """A text with a sentence a line and tokens between spaces, which is never parsed."""
    text = "\n".join(lines)
    document = project.documents.create(name=name, digest=name, metadata=values)
    DocumentText.objects.create(document=document, text=text)
    metadata.register(project, values)
    spans = [
        [
            (line.start() + word.start(), line.start() + word.end())
            for word in re.finditer(r"\S+", line[0])
        ]
        for line in re.finditer(".+", text)
    ]
    documents.store_sentences(document, spans)
    return document


def with_addresses(study_id):
    study = Study.objects.get(pk=study_id)
    study.pages = f"/projects/{study.project_id}/crowd/{study.pk}/"
    study.api, study.link = f"/api{study.pages}", f"/study/{study.token}/"
    return study


def expire_leases():
    held = Judgement.objects.filter(lease_until__isnull=False)
    held.update(lease_until=timezone.now() - timedelta(seconds=1))


class Visitor:
    def __init__(self, study, query="", *, begin=True, **consent):
        self.client, self.link = Client(enforce_csrf_checks=True), study.link + query
        self.open(self.link)
        if begin:
            self.send(self.hidden() | {"consent": "on"} | consent)

    def open(self, address=None):
        return self._show(self.client.get(address or self.address, follow=True))

    def send(self, data):
        return self._show(self.client.post(self.address, data, follow=True))

    def _show(self, response):
        self.response, self.page = response, response.content.decode()
        self.address = response.wsgi_request.get_full_path()
        return self

    def hidden(self):
        found = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', self.page)
        return {name: html.unescape(value) for name, value in found}

    def read(self, element):
        found = re.search(rf'<(\w+)[^>]* id="{element}"[^>]*>(.*?)</\1>', self.page, re.S)
        return found and html.unescape(re.sub("</?mark>", "", found[2]))

    @property
    def original(self):
        return self.read("original")

    def filled(self, **fields):
        pk = self.hidden()["judgement"]
        return {"judgement": pk} | {f"{pk}-{name}": value for name, value in fields.items()}

    def correct(self, text=None, confidence=3):
        text = text or self.original.replace("have", "has")
        return self.send(self.filled(text=text, confidence=confidence))

    def skip(self):
        return self.send(self.filled(text=self.original, skip="on"))

    def finish(self):
        """Returns the originals that were shown."""
        seen = []
        while self.original:
            seen.append(self.original)
            assert len(seen) < 100, self.page
            self.correct(self.original + " !")
        return seen
