import json
import subprocess
import sys

import nltk

from tests.site import environment
from treebank.formats.ptb import parse_tree


def test_tokenize_prints_a_sentence_a_line(treemend):
    text = "\ufeffI don’t know (yet).Then it froze\r\n\r\nany ideas :)"
    assert (
        treemend("tokenize", "f", f=text).output
        == "I do n’t know ( yet ) .\nThen it froze\nany ideas :)\n"
    )


def test_parse_prints_trees_that_nltk_reads(treemend):
    lines = treemend(
        "parse", "f", f="The dog chased a cat. It is in C:\\Temp\\ :)"
    ).output.splitlines()
    first, second = map(nltk.Tree.fromstring, lines)
    assert (
        lines[0] == "(ROOT (S (NP (DT The) (NN dog)) (VP (VBD chased) (NP (DT a) (NN cat))) (. .)))"
    )
    assert (first.label(), second.leaves()[-2:]) == ("ROOT", ["C:\\Temp\\", ":-RRB-"])


def test_tokenized_lines_keep_their_tokens_and_places(treemend):
    lines = treemend(
        "parse", "f", "--tokenized", f="don't -LRB- go. Now\n\n10\u00a0000 \u200b\n"
    ).output.split("\n")
    assert parse_tree(lines[0]).words() == ["don't", "(", "go.", "Now"]
    assert lines[1] == ""
    assert parse_tree(lines[2]).words() == ["10\u00a0000", "\u200b"]


def test_refusals_come_before_any_tree(treemend):
    output, error = treemend("parse", "f", "--tokenized", f="fine\n" + "a " * 1001)
    assert (output, error) == (
        "",
        "treemend parse: f, line 2: the sentence has 1,001 tokens, and the limit is 1,000",
    )
    assert "there is no parser “nope”" in treemend("parse", "f", "--parser", "nope", f="a").error


def test_file_commands_need_neither_django_nor_pytorch(tmp_path):
    script = (
        "import sys, treemend.cli as c; c.main(); print({'django', 'torch'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, "parse", "-"]
    done = subprocess.run(
        command, input=b"It works.", capture_output=True, env=environment(tmp_path / "data")
    )
    assert done.stdout.decode().splitlines()[1:] == ["set()"]
    assert (done.stderr, list(tmp_path.iterdir())) == (b"", [])


def test_the_shipped_parser_is_accurate_on_forum_text(treemend, corpora):
    gold = corpora / "mctb/forum.cleaned.txt"
    tokens = treemend("convert", gold, "--to", "tokens").output
    parses = treemend("parse", "tokens", "--tokenized", tokens=tokens).output
    result = json.loads(treemend("score", gold, "parses", "--json", parses=parses).output)
    assert result["sentences"] == 800
    assert result["f1"] >= 81
