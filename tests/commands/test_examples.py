import pytest

GOOD = "The children walk their  dogs in the park every morning."
TEXT = f"dog lol\r\nA dogma.\r\n\r\n{GOOD}\r\nBut he said NASA’s Dog was sold...\r\ndog lol\r\n"


def test_the_lines_with_the_word_come_as_they_are_best_first(treemend):
    lines = treemend("examples", "dog", "text", text="\ufeff" + TEXT).output.splitlines()
    assert lines == [GOOD, "But he said NASA’s Dog was sold...", "dog lol", "dog lol"]
    assert treemend("examples", "dog", "text", "--count", 1).output == GOOD + "\n"
    assert treemend("examples", "dog", "text", "--method", 2).output.count("\n") == 3
    assert treemend("examples", "cat", "text") == ("", None)
    assert treemend("examples", "walk", "text", "--pos", "NOUN") == ("", None)


def test_it_explains_with_changed_weights(treemend):
    options = "--explain", "--preset", "beginners", "--set", "whole=90"
    score, lost, line = treemend("examples", "lol", "text", *options, text="lol").output.split("\t")
    assert "whole=-90.0" in lost.split() and float(score) < 0 and line == "lol\n"


def test_french_with_decomposed_accents(treemend):
    good = "Les enfants vont à l’e\u0301cole tous les matins avec le bus."
    text = f"écoles fermées\nUn écolier.\n{good}\n"
    output = treemend("examples", "école", "text", "--language", "fr", text=text).output
    assert output.splitlines() == [good, "écoles fermées"]


@pytest.mark.parametrize(
    ("options", "text", "cause"),
    [
        (["--pos", "NOM"], "A dog.", "“NOM” is no tag"),
        (["--set", "size=3"], "A dog.", "no setting “size”"),
        (["--count", "0"], "A dog.", "--count must be"),
        ([], " \n", "it is empty"),
        ([], "Hi\n" + "dog " * 1001, "text, line 2: the sentence has 1,001 tokens"),
    ],
    ids=["tag", "setting", "count", "empty", "long"],
)
def test_bad_input_is_named(treemend, options, text, cause):
    output, error = treemend("examples", "dog", "text", *options, text=text)
    assert not output and cause in error
