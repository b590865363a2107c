"""The spelling study on UD English EWT's corrected typos: python -m benchmarks.spelling

It trains on EWT's training part and tests on its development part. EWT has no phrases, so its
chunks are those that the shipped parser finds in the corrected text.
"""

import io
from itertools import takewhile

from analysis.core import writing
from analysis.core.files import read_corpus
from analysis.core.parses import Model
from analysis.core.progress import Progress
from analysis.core.settings import Offer
from analysis.studies.spelling.study import STUDY
from benchmarks.common import corpora
from parsing.engine.spelling import speller_for
from treebank.formats.jsonl import write_record
from treebank.formats.sources import File
from treebank.formats.text import paragraphs
from treebank.syntax import marks
from treebank.syntax.scheme import shipped_scheme
from treebank.syntax.suffixes import suffix_for
from treebank.syntax.tree import ROOT, Tree, rewrite

SCHEME = shipped_scheme("en")
CHUNKED = 5  # one training sentence in so many is parsed, for the chunker to learn from
FORM, TAG, RELATION, MISC = 1, 4, 7, 9


def marked_words(rows, knows):
    """The leaves of each corrected word. `goeswith` is a split, and a missing space a merge."""
    at = 0
    while at < len(rows):
        row, rest = rows[at], rows[at + 1 :]
        misc = dict(pair.partition("=")[::2] for pair in row[MISC].split("|"))
        word, tag, form = row[FORM], row[TAG], misc.get("CorrectForm", "").strip("_")
        pieces = [*takewhile(lambda other: other[RELATION] == "goeswith", rest)]
        if pieces and (whole := word + "".join(one[FORM] for one in pieces)).isalpha():
            tag = pieces[-1][TAG]  # the others have GW or AFX
            later = (Tree(tag, (), one[FORM], "B") for one in pieces)
            yield [Tree(tag, (), word, "B", form or whole), *later]
            at += len(pieces)
        elif misc.get("CorrectSpaceAfter") == "Yes" and rest and (word + rest[0][FORM]).isalpha():
            yield [Tree(tag, (), word + rest[0][FORM], "S", form or word)]
            yield [Tree(rest[0][TAG], (), rest[0][FORM], "D")]
            at += 1
        elif form and form != word and not pieces:
            yield [Tree(tag, (), word, suffix_for(word, form.split(), SCHEME, knows), form)]
        else:
            yield [Tree(tag, word=word)]
        at += 1


def sentences(pattern):
    knows = speller_for(SCHEME).knows
    for path in sorted(corpora().glob(f"ud-english-ewt/{pattern}")):
        for _, lines in paragraphs(File.at(path).lines()):
            rows = [line.split("\t") for line in lines if line.partition("\t")[0].isdecimal()]
            yield [*marked_words(rows, knows)]


def flat(words):
    return Tree(ROOT, tuple(leaf for leaves in words for leaf in leaves))


def under(parse, words):
    """EWT's leaves under the parser's phrases."""
    waiting = iter(words)
    return rewrite(parse, lambda node: [node] if node.children else next(waiting))[0]


def treebank(name, pattern, model, every):
    texts = dict(enumerate(sentences(pattern), 1))
    trees = {number: flat(words) for number, words in texts.items()}
    chosen = [*texts][::every]
    requests = ((number, marks.tokens(marks.corrected(trees[number]))) for number in chosen)
    for number, parse in zip(chosen, model.parse(requests), strict=True):
        trees[number] = under(parse, texts[number])
    data = "\n".join(write_record(tree, {}) for tree in trees.values()).encode()
    return File(name, lambda: io.BytesIO(data))


def main():
    model = Model("the shipped English model", "en")
    base = treebank("EWT train", "train-*.conllu.gz", model, CHUNKED)
    corpus = read_corpus([treebank("EWT dev", "*dev.conllu.gz", model, 1)], SCHEME)
    arguments = STUDY.arguments({"base": [base]}, Offer([], {"en": model}, ["en"]))
    about = {"Chunks": "the neural model's own, so its chunking rows only show what typos change"}
    print(*writing.text_lines(STUDY.tables(corpus, Progress(), **arguments), about), sep="")


if __name__ == "__main__":
    main()
