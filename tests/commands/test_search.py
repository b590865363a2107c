TREES = """( (S (NP (DT_D the) (NN_S fiel)) (VP (VBZ is) (NP (NN :-RRB-)))))
(ROOT (NP (NN tea) (NN cup)))
"""


def test_prints_each_matching_node_once(treemend):
    assert treemend("search", "NP < NN", "a", a=TREES).output.splitlines() == [
        "(NP (DT_D the) (NN_S fiel))",
        "(NP (NN :-RRB-))",
        "(NP (NN tea) (NN cup))",
    ]
    assert treemend("search", "__ > NN >> S", "a").output == "fiel\n:-RRB-\n"


def test_counts_over_several_files(treemend):
    assert treemend("search", "ROOT << NN", "a", "b", "--count", a=TREES, b=TREES).output == "4\n"
    assert treemend("search", "PP", "a", "--count") == ("0\n", None)
    assert treemend("search", "PP", "a") == ("", None)


def test_searches_a_view_and_corrections(treemend):
    files = {"a": TREES, "c": "the file is :)\ntea cup\n"}
    assert treemend("search", "DT", "a", "--view", "original", **files).output == ""
    assert treemend("search", "^file", "a", "--corrected", "c").output == "fiel\n"
    found = treemend("search", "NN < file", "a", "--view", "corrected", "--corrected", "c")
    assert found.output == "(NN file)\n"


def test_a_bad_pattern_gets_a_caret_before_any_file_is_read(treemend):
    assert treemend("search", "NP < (VP", "absent").error.endswith("\nNP < (VP\n     ^")


def test_a_bad_file_is_named_and_nothing_is_printed(treemend):
    output, error = treemend("search", "NP", "a", "b", a=TREES, b="(NP (NN tea)")
    assert (output, error.split(":")[1]) == ("", " b, line 1")
