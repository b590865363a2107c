import csv
import shutil
import subprocess

import numpy as np
import pytest

from analysis.core import writing
from analysis.core.corpus import OTHERS
from analysis.core.folds import split
from analysis.core.study import TooLittleError
from analysis.core.tables import Cell, Column, Table
from analysis.core.tally import Tally
from tests.analysis.support import corpus_of
from treebank.formats.table import csv_lines

ODD = ["=1+1", r"\input{x} 100% & #_^^M~", "[a]", "*", "👍 ”", "two\nlines", "x" * 5000]


@pytest.mark.parametrize("size", [120, 900])
def test_the_paired_test_agrees_with_plain_resampling(size):
    random = np.random.default_rng(size)
    words = random.integers(5, 30, size)
    before = random.binomial(words, random.uniform(0.5, 0.9, size))
    after = before + random.choice([-1, 0, 1], size, p=[0.2, 0.57, 0.23])
    tally = Tally("before", "after", "words")
    for row in zip(range(size), before, after, words, strict=True):
        tally.add(*row)
    cell = tally.difference(tally.share("after", "words"), tally.share("before", "words"))
    draws = random.integers(0, size, (4000, size))
    changes = 100 * (after - before)[draws].sum(1) / words[draws].sum(1)
    observed = 100 * (after - before).sum() / words.sum()
    assert cell.value == pytest.approx(observed)
    ends = np.percentile(changes, [2.5, 97.5])
    assert (cell.low, cell.high) == pytest.approx(ends, abs=0.25 * changes.std())
    assert cell.p == pytest.approx(np.mean(abs(changes - observed) >= abs(observed)), abs=0.06)


@pytest.mark.parametrize(("size", "better", "p"), [(2, 2, 0.5), (4, 4, 0.125), (900, 4, 0.125)])
def test_a_few_sentences_prove_nothing(size, better, p):
    tally = Tally("before", "after", "words")
    for at in range(size):
        tally.add(at, 1, 1 + (at < better), 3)
    shares = tally.share("after", "words"), tally.share("before", "words")
    cell = tally.difference(*shares, tally.differing(("before", "after")))
    assert (cell.low, cell.p, [*cell.sentences]) == (None, p, [*range(better)])


@pytest.mark.parametrize("size", [20, 900])
@pytest.mark.parametrize("right", [0, 1])
def test_resamples_that_cannot_vary_give_no_interval(size, right):
    tally = Tally("right", "rare", "words")
    for at in range(size):
        tally.add(at, right * (at == 0), at == 0, at)
    assert tally.cell(tally.share("right", "rare"))[:3] == (100 * right, None, None)
    assert tally.cell(tally.share("rare", "words")).high > 0


def test_folds_test_each_sentence_once_and_keep_doubles_together():
    items = corpus_of(*(f"(S (NN w{at % 7}) (. {'.!?'[at % 3]}))" for at in range(21))).items
    folds = list(split(items, 3))
    assert sorted(item.id for _, test in folds for item in test) == [*range(1, 22)]
    for training, test in folds:
        assert len(training) + len(test) == 21
        assert not {item.tokens[0] for item in training} & {item.tokens[0] for item in test}
    with pytest.raises(TooLittleError, match="needs 8 different sentences, and has 7"):
        list(split(items, 8))


def test_the_smallest_groups_are_taken_together():
    corpus = corpus_of(*(("(S (NN a))", {"L1": name}) for name in "aabc"), "(S (NN a))")
    assert [*corpus.groups("L1").values()] == [*"aabc", "(none)"]
    assert [*corpus.groups("L1", 1).values()] == [*"aa", *[OTHERS] * 3]


def test_csv_keeps_numbers_whole_and_text_as_text():
    table = Table("t", "T", ["Word", "Gain"], [["=1+1", Cell(-0.125, -1.0, 0.5, 0.25)]])
    assert [*csv.reader([*csv_lines(writing.csv_rows(table))][1:])] == [
        ["Word", "Gain", "Gain (low)", "Gain (high)", "Gain (p)"],
        ["'=1+1", "-0.125", "-1.0", "0.5", "0.25"],
    ]


def test_latex_keeps_text_as_text():
    table = Table("t", "T", ["Word", "%"], [["[a] & b_1", 1], [ODD[1], 2]], "two\nlines^^M")
    text = "".join(writing.latex_lines([table], {}))
    assert r"\& b\_1} & {1} \\" in text and r"{Word} & {\%}" in text
    assert "% two lines  M\n" in text and r"\input" not in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX, which CI does not install")
def test_latex_compiles_whatever_the_text(tmp_path):
    rows = [[text, Cell(-1.5, -2.0, 1.0, 0.0001), None] for text in ODD * 8]
    tables = [
        Table("t", ODD[1], [ODD[2], Column("%", signed=True), "$"], rows, ODD[1] + ODD[5]),
        Table("empty", "Empty", ["Group"], []),
    ]
    text = "".join(writing.latex_lines(tables, dict(zip(ODD, ODD, strict=True))))
    (tmp_path / "t.tex").write_text(text, "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "t.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert "(3 pages" in done.stdout, done.stdout[-1500:]
