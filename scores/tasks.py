"""The jobs that count."""

from annotation.gold import SCORE, SCORE_ALL
from annotation.models import Gold
from jobs.models import Job
from jobs.runner import Progress, step
from scores.scoring import score_sentence

SENTENCES_PER_STEP = 50


@step(SCORE)
def score_submission(job: Job) -> Progress:
    for gold in Gold.objects.filter(pk=job.subject, scored=False):
        score_sentence(gold)
    return Progress(1, 1)


@step(SCORE_ALL)
def score_project(job: Job) -> Progress:
    behind = Gold.objects.filter(project=job.subject, scored=False)
    batch = list(behind[:SENTENCES_PER_STEP])
    for gold in batch:
        score_sentence(gold)
    return Progress(job.done + len(batch), job.done + len(batch) + behind.count())
