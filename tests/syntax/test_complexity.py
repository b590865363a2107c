import csv
import json
import subprocess
import sys

import pytest

from tests.trees import tree
from treebank.syntax import complexity

CLEAN = (
    "(ROOT (S (NP (PRP I)) (VP (VBP think) (SBAR (S (NP (JJ well-known) (NNS dogs))"
    " (VP (VBP like) (S (VP (TO to) (VP (VB run) (CC and) (VB play)))))))) (. .)))"
)
RICH = (
    "( (S_M (NP-SBJ (PRP_C i→I)) (VP (VBP think) (SBAR (-NONE- 0) (S (NP-SBJ-1 (JJ well-known)"
    " (NNS_S dgos→dogs)) (VP (VBP like) (S (NP-SBJ (-NONE- *PRO*-1)) (VP (TO to) (VP (VB run)"
    " (CC and) (VB play)))))))) (. .)))"
)


def counts(*some):
    rows = complexity.count(map(tree, some))
    return dict(zip(complexity.STRUCTURES, rows.sum(0).tolist(), strict=True))


def command(*arguments, text=None):
    line = [sys.executable, "-m", "treemend", "complexity", *map(str, arguments)]
    return subprocess.run(line, input=text, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    "brackets", [RICH, CLEAN[6:-1], *(CLEAN.replace("ROOT", top) for top in ("ROOT", "TOP", "S1"))]
)
def test_wrappers_suffixes_function_tags_and_empty_elements_change_nothing(brackets):
    assert counts(brackets) == {
        "W": 9, "S": 1, "VP": 3, "C": 2, "T": 1, "DC": 1, "CT": 1, "CP": 1, "CN": 2,
    }  # fmt: skip


def test_a_fragment_is_a_clause_and_a_t_unit_and_signs_are_no_words():
    found = counts("(FRAG (NP (NN line) (HYPH -) (NN up)) (NFP ***) (SYM --) (-LRB- -LRB-))")
    assert [found[name] for name in ("W", "C", "T", "VP")] == [2, 1, 1, 0]


def test_division_by_zero_gives_zero():
    measures = complexity.measures(counts("(NP (NN tea))"))
    assert (len(measures), measures["MLS"], measures["MLT"]) == (14, 1, 0)


def test_the_command_counts_the_original_view_unless_told():
    text = "(S (NP (DT_D The) (NN dog)) (VP (VBD ran)))"
    for options, words in ([], 2), (["--view", "corrected"], 3):
        assert (
            json.loads(command("-", "--json", *options, text=text).stdout)["counts"]["W"] == words
        )


def test_the_command_refuses_french_trees():
    done = command("-", text="(SENT (VN (CLS Il) (V dort)))")
    assert (done.returncode, done.stdout) == (1, "")
    assert "English" in done.stderr


def test_it_reproduces_the_analyzers_own_sample(corpora):
    with (corpora / "l2sca/samples_output").open() as file:
        expected = next(csv.DictReader(file))
    found = json.loads(command(corpora / "l2sca/testsent.txt.parsed", "--json").stdout)
    del expected["Filename"]
    wanted = {name: float(value) for name, value in expected.items()}
    assert found["counts"] | found["measures"] == pytest.approx(wanted, abs=5e-5)
