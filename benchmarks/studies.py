"""How long each study that trains nothing takes as a job, and how long its pages then take.

python -m benchmarks.studies [SENTENCES] [--only NAME ...]

Each runs first on 1,000 sentences, parsing included. The large project repeats those, and the
parser remembers its answers, so that time is all but the parsing. For PostgreSQL, give an empty
database in TREEMEND_TEST_DATABASE_URL.
"""

import argparse
import os
import time
from functools import cache

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command
from django.db.models.functions import Length
from django.test import Client

from analysis import runs
from analysis.studies import STUDIES
from benchmarks.filler import PATTERN, fill
from jobs.models import Job
from jobs.runner import run_step
from parsing.engine.loading import load_parser

SIZE = 100_000


def remember_parses():
    parser = load_parser("en")
    parse = cache(parser.parse)
    parser.parse = lambda words: parse(tuple(words))


def timed(work):
    """The seconds on the clock, and of CPU."""
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


def measure(project, study):
    lead = project.members.get(role="lead").user
    Job.objects.all().delete()  # so that the next step is the study
    run = runs.start(project, study, {}, lead)
    seconds, cpu = timed(lambda: run_step(project.pk))
    run.refresh_from_db()
    assert run.finished, run.job.error
    client, home = Client(SERVER_NAME="localhost"), f"/projects/{project.pk}/"
    client.force_login(lead)
    paths = [f"{home}analysis/", f"{home}runs/{run.pk}/"]
    if largest := run.selections.order_by(Length("sentences")).last():
        paths.append(f"{paths[1]}sentences/{largest.number}/?page=9")
    assert {client.get(path).status_code for path in paths} == {200}
    page = max(timed(lambda path=path: client.get(path))[0] for path in paths)
    stored = sum(len(one.sentences) for one in run.selections.all()) / 1024
    print(
        f"| {study.name} | {project.sentence_count:,} | {seconds:.1f} | {cpu:.1f}"
        f" | {1000 * page:.0f} | {stored:,.0f} | {run.shortfall}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("size", type=int, nargs="?", default=SIZE)
    parser.add_argument("--only", nargs="+", choices=STUDIES)
    options = parser.parse_args()
    names = options.only or [name for name, study in STUDIES.items() if not study.trains]
    call_command("migrate", verbosity=0)
    remember_parses()
    print("| study | sentences | seconds | of CPU | slowest page, ms | links, kB |")
    for size in (PATTERN, options.size):
        project = fill(size)
        for name in names:
            measure(project, STUDIES[name])


if __name__ == "__main__":
    main()
