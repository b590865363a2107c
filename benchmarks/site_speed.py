"""Time in the server for each page and API call, on a small and a large project.

python -m benchmarks.site_speed [SENTENCES ...]

The primary has submitted nine tenths of the sentences and a secondary the overlap. The trees are
MCTB's, repeated, and the stored counts are random.
"""

import os
import statistics
import sys
import time
from itertools import cycle
from random import Random

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from annotation.scoring import score_sentence
from django.core.management import call_command
from django.db.models import OuterRef, Subquery
from django.test import Client

from annotation.models import Annotation, GoldScore, Revision, SuffixCount
from benchmarks.common import corpora
from parsing import parsers
from parsing.engine.training.corpus import read_file, simplified
from parsing.models import Parse
from treebank import documents, projects
from treebank.models import User


def fill(size: int):
    trees = simplified(
        tree for path in sorted(corpora().glob("mctb/*.cleaned.txt")) for tree in read_file(path)
    )
    trees = [tree for tree, _ in zip(cycle(trees), range(size), strict=False)]
    user, other = (User.objects.create_user(f"{name}{size}", password="x") for name in "ab")
    project = projects.create_project(lead=user, name="Speed")
    project.members.update(duty="primary")
    project.members.create(user=other, duty="secondary")
    text = " ".join(word for tree in trees for word in tree.words())
    (document,) = documents.add_documents(project, [documents.NewText("text", text)])
    documents.store_sentences(document, _offsets(trees))
    model, random = parsers.in_use(project), Random(0)
    parses = Parse.objects.bulk_create(
        Parse(sentence_id=pk, model=model, parser="x", tree=tree, confidences=[])
        for pk, tree in zip(project.sentences.values_list("id", flat=True), trees, strict=True)
    )
    done = parses[: size * 9 // 10]
    overlap = set(project.sentences.filter(in_overlap=True).values_list("id", flat=True))
    work = [(user, parse) for parse in done] + [
        (other, p) for p in done if p.sentence_id in overlap
    ]
    annotations = Annotation.objects.bulk_create(
        Annotation(
            project=project,
            sentence_id=parse.sentence_id,
            annotator=who,
            start=parse,
            version=1,
            status="submitted",
        )
        for who, parse in work
    )
    Revision.objects.bulk_create(
        Revision(annotation=one, number=1, tree=one.start.tree, submitted=True)
        for one in annotations
    )
    only = Subquery(Revision.objects.filter(annotation=OuterRef("pk")).values("pk"))
    project.annotations.update(submission=only, first_submission=only)
    scores, suffixes = [], []
    for parse in done:
        n, changed = len(parse.tree.leaves()), random.random() < 0.3
        before = [max(0, n - random.randrange(5)), n, n + random.randrange(3)]
        after = [count + random.randrange(2) * changed for count in before]
        names = [f"{v}_{c}" for v in ("original", "corrected") for c in ("matched", "gold", "test")]
        keys = {"project": project, "sentence_id": parse.sentence_id, "tokens": n}
        counts = dict(zip(names, before + after, strict=True))
        scores.append(
            GoldScore(**keys, **counts, start="original", changed=changed, empty=False, seen=False)
        )
        suffixes += [SuffixCount(**keys, suffix=random.choice("DXWSC"), count=1)] * changed
    GoldScore.objects.bulk_create(scores)
    SuffixCount.objects.bulk_create(suffixes)
    for sentence in project.sentences.filter(in_overlap=True):
        score_sentence(sentence)
    return project, user, parses[len(done)].sentence_id


def _offsets(trees):
    place = 0
    for tree in trees:
        spans = []
        for word in tree.words():
            spans.append((place, place + len(word)))
            place += len(word) + 1
        yield spans


def measure(size: int) -> None:
    project, user, sentence = fill(size)
    client = Client(SERVER_NAME="localhost")
    client.force_login(user)
    pages, own = f"/projects/{project.pk}/", f"/api/sentences/{sentence}/annotation/"
    task = client.get(own).json()

    def save():
        response = client.put(own, task, content_type="application/json")
        task["revision"] += 1
        return response

    paths = {
        "editor": f"/sentences/{sentence}/",
        "dashboard": pages,
        "dashboard API": f"/api{pages}dashboard/",
    }
    paths |= {f"{name} page": f"{pages}{name}/" for name in ("work", "texts", "export")}
    paths["export as a zip"] = f"/api{pages}export/"
    calls = {"save": save} | {
        name: lambda path=path: client.get(path) for name, path in paths.items()
    }
    for name, call in calls.items():
        times = []
        for _ in range(1 if "zip" in name else 5):
            start = time.perf_counter()
            assert call().status_code == 200, name
            times.append(time.perf_counter() - start)
        print(f"{size:7} sentences  {name:18}{1000 * statistics.median(times):8.0f} ms", flush=True)


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    for size in sys.argv[1:] or (2000, 100_000):
        measure(int(size))
