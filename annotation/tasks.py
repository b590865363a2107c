"""The jobs that score submissions, learn from gold and load the demo."""

from annotation import demo
from annotation.editing import SCORE
from annotation.learning import training_gold
from annotation.scoring import score_sentence
from jobs.models import Job
from jobs.runner import Progress, step
from parsing.learning import train_and_compare
from parsing.models import ParserModel
from parsing.parsers import FINE_TUNE
from treebank.models import Project, Sentence
from treebank.projects import RESCORE

SENTENCES_PER_STEP = 50


@step(SCORE)
def score_submission(job: Job) -> Progress:
    score_sentence(Sentence.objects.select_related("project").get(pk=job.subject))
    return Progress(1, 1)


@step(RESCORE)
def rescore_project(job: Job) -> Progress:
    # A sentence that joins the list meanwhile has its own job, and only shifts the others back.
    submitted = Project.objects.get(pk=job.subject).annotations.exclude(submission=None)
    ids = submitted.order_by("sentence_id").values_list("sentence_id", flat=True).distinct()
    batch = list(ids[job.done : job.done + SENTENCES_PER_STEP])
    for sentence in Sentence.objects.filter(pk__in=batch).select_related("project"):
        score_sentence(sentence)
    return Progress(job.done + len(batch), ids.count())


@step(FINE_TUNE)
def fine_tune_parser(job: Job) -> Progress:
    model = ParserModel.objects.get(pk=job.subject)
    return train_and_compare(job, model, training_gold(model.project))


@step(demo.SIMULATE)
def simulate_annotators(job: Job) -> Progress:
    return Progress(int(demo.simulate(Project.objects.get(pk=job.subject))), 1)
