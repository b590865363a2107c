"""The job that parses a sentence whose tokens have changed."""

from jobs.models import Job
from jobs.queue import enqueue
from jobs.runner import Progress, step
from parsing import parsers
from parsing.models import Parse
from parsing.tasks import parse_and_store
from treebank.models import Sentence

PARSE_AGAIN = "parse-again"


def parse_later(sentence: Sentence) -> None:
    title = f"Parsing sentence {sentence.number} of “{sentence.document.name}” again"
    enqueue(PARSE_AGAIN, title=title, scope=sentence.project_id, subject=sentence.pk, brief=True)


@step(PARSE_AGAIN)
def parse_again(job: Job) -> Progress:
    sentence = Sentence.objects.filter(pk=job.subject).first()
    if sentence and not Parse.objects.filter(sentence=sentence).exists():
        parse_and_store([sentence], parsers.in_use(sentence.project))
    return Progress(1, 1)
