"""The job that takes a document from raw text to parsed sentences."""

from jobs.models import Job
from jobs.runner import Progress, step
from parsing.engine.splitting import split_text
from parsing.models import Parse
from parsing.parsers import parser_of
from treebank.documents import IMPORT, store_sentences
from treebank.models import Document

SENTENCES_PER_STEP = 200


@step(IMPORT)
def import_document(job: Job) -> Progress:
    document = Document.objects.select_related("project").get(pk=job.subject)
    if document.sentence_count is None:
        store_sentences(document, split_text(document.body.text, document.project.scheme))
        return Progress(0, document.sentence_count or 0)
    parser = parser_of(document.project)
    sentences = list(document.sentences.filter(number__gt=job.done)[:SENTENCES_PER_STEP])
    parses = parser.parse_all(sentence.tokens for sentence in sentences)
    rows = [
        Parse(
            sentence=sentence,
            parser=parser.name,
            tree=parsed.tree,
            confidences=[round(100 * chance) for chance in parsed.confidences],
        )
        for sentence, parsed in zip(sentences, parses, strict=True)
        if parsed
    ]
    Parse.objects.bulk_create(rows, ignore_conflicts=True)
    return Progress(job.done + len(sentences), document.sentence_count)
