MARKED = "(ROOT (NP (DT_D the) (NN_S fiel)))\n(ROOT (INTJ (UH_X lol)))\n(ROOT (X (NFP :-RRB-)))\n"
CORRECTED = "the file\n\n:)\n"


def test_the_default_is_marked_trees_a_line_each(treemend):
    indented = treemend("convert", "m", "--to", "indented", m=MARKED).output
    assert indented.count("\n") > 6
    assert treemend("convert", "i", i=indented).output == MARKED


def test_the_corrected_view_needs_the_corrected_text(treemend):
    output, error = treemend("convert", "m", "--view", "corrected", m=MARKED)
    assert output == ""
    assert "m, line 1" in error and "--corrected" in error


def test_an_empty_corrected_view_is_a_blank_line(treemend):
    options = ["--view", "corrected", "--corrected", "c"]
    output = treemend("convert", "m", *options, m=MARKED, c=CORRECTED).output
    assert output == "(ROOT (NP (DT the) (NN file)))\n\n(ROOT (X (NFP :-RRB-)))\n"


def test_json_lines_carry_the_corrections(treemend):
    records = treemend(
        "convert", "m", "--corrected", "c", "--to", "jsonl", m=MARKED, c=CORRECTED
    ).output
    assert (
        treemend("convert", "j", "--view", "corrected", "--to", "tokens", j=records).output
        == CORRECTED
    )
    assert treemend("convert", "j").output == MARKED


def test_a_corrected_text_must_align(treemend):
    assert (
        "c has no line"
        in treemend("convert", "m", "--corrected", "c", m=MARKED, c="the file").error
    )
    assert "c, line 4" in treemend("convert", "m", "--corrected", "c", c=CORRECTED + "more").error


def test_a_missing_file_is_named(treemend):
    assert (
        treemend("convert", "nothing").error
        == "treemend convert: nothing: No such file or directory"
    )
