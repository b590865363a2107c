from analysis.core.files import read_corpus
from analysis.core.parses import Model
from analysis.core.progress import Progress
from analysis.core.settings import Offer
from analysis.studies import STUDIES
from tests.trees import tree
from treebank.formats.jsonl import write_record
from treebank.formats.sources import Source
from treebank.syntax.scheme import shipped_scheme


def corpus_of(*sentences, language="en"):
    """Each sentence is brackets or a tree, or a pair of that and its metadata."""
    pairs = [one if isinstance(one[-1], dict) else (one, {}) for one in sentences]
    lines = [
        write_record(tree(one) if isinstance(one, str) else one, {"metadata": metadata})
        for one, metadata in pairs
    ]
    return read_corpus([Source("trees", "\n".join(lines))], shipped_scheme(language))


def study(name, corpus, **arguments):
    """A study's result, as `result[table key][row name][column title]`, which is a cell."""
    language = corpus.scheme.language
    offer = Offer([], {language: Model(language, language)}, [language], ["none"])
    usual = STUDIES[name].arguments({}, offer)
    return {
        table.key: {
            row[0].value: dict(zip([one.title for one in table.heads], row, strict=True))
            for row in table.cells()
        }
        for table in STUDIES[name].tables(corpus, Progress(), **usual | arguments)
    }
