import json

import pytest


def test_each_line_gives_one_marked_tree(treemend):
    files = {"a": "he left It rained.\r\n\r\nBye\r\n\r\n", "b": "He left. It rained.\n\nBye"}
    merged, blank, plain = treemend("mark", "a", "b", **files).output.splitlines()
    assert merged.startswith("(ROOT (S_M ")
    assert "(PRP_C he)" in merged
    assert "(._D .)" in merged
    assert (blank, "_" in plain) == ("", False)


def test_json_lines_carry_the_corrections(treemend):
    arguments = "mark", "a", "b", "--language", "fr", "--to", "jsonl"
    output = treemend(*arguments, a="Le systeme marche.", b="Le système marche.").output
    assert json.loads(output)["corrected_text"] == "Le système marche."
    corrected = treemend("convert", "c", "--view", "corrected", "--to", "tokens", c=output)
    assert corrected.output == "Le système marche .\n"


def test_tokenized_lines_keep_their_tokens(treemend):
    files = {"a": "a well-known  -LRB- dgo \n", "b": "a well-known -LRB- dog , ok.\n"}
    output = treemend("mark", "a", "b", "--tokenized", "--to", "tokens", **files).output
    assert output == "a well-known ( dgo , ok.\n"


@pytest.mark.parametrize(
    ("corrected", "cause"),
    [("one\n", "a has 2 lines and b has 1"), ("one\n" + "x " * 1001, "b, line 2: the ")],
)
def test_bad_input_is_named_before_anything_is_printed(treemend, corrected, cause):
    output, error = treemend("mark", "a", "b", a="one\ntwo\n", b=corrected)
    assert (output, cause in error) == ("", True)
