"""Mending the tree in a real browser."""

import re

from playwright.sync_api import expect

from tests.browser.sentences import (
    MENDED_TREE,
    SCAN,
    SCAN_TREE,
)


def test_a_tree_is_mended_with_the_mouse(edit):
    editor = edit(SCAN, SCAN_TREE)
    editor.drag(editor.phrase("PP"), editor.phrase("VP"), drop=False)
    expect(editor.lit_targets).to_have_text(["S", "VP"])
    editor.page.mouse.up()
    editor.relabel(editor.phrase("NP"), "np-sb")
    editor.tag("Monday").dblclick()
    editor.page.get_by_role("option", name="singular or mass").click()
    editor.chip(editor.phrase("NP", 1), "×")
    assert editor.saved_tree() == MENDED_TREE

    editor.add_bracket("scan", "on", "frag")
    editor.word("ran").click()
    editor.word("the").click(modifiers=["Shift"])
    editor.drag(editor.word("the"), editor.phrase("NP-SBJ"))
    assert editor.saved_tree() == (
        "(S (NP-SBJ (PRP I) (VBD ran) (DT the)) (VP (FRAG (NN scan) (IN on)) (NN Monday)) (. .))"
    )


def test_a_tree_is_mended_with_the_keyboard_and_every_step_is_undone(edit):
    editor = edit(SCAN, SCAN_TREE)
    editor.press("Home", "ArrowUp", "l")
    editor.answer("np-sbj")
    editor.press("End", "ArrowLeft", "Enter")
    editor.answer("nn")
    editor.press("ArrowUp", "Delete", "ArrowUp", "r", "ArrowRight", "Enter")
    assert editor.saved_tree() == MENDED_TREE

    editor.press("Home", "Shift+ArrowRight", "Shift+A")
    editor.answer("fragment")
    assert "(FRAG (NP-SBJ (PRP I)) (VBD ran))" in editor.saved_tree()
    editor.type_text("Something else.")
    editor.press(*["Control+z"] * 6)
    expect(editor.text).to_have_value(SCAN)
    assert editor.saved_tree() == SCAN_TREE
    editor.press(*["Control+Shift+z"] * 4)
    assert editor.saved_tree() == MENDED_TREE


def test_a_hop_brackets_the_words_between_two_letters(edit):
    editor = edit(SCAN, "(S (PRP I) (VBD ran) (DT the) (NN scan) (IN on) (NNP Monday) (. .))")
    letters = editor.canvas.locator(".letters")
    editor.press("h")
    expect(letters).to_have_text([*"ABCDEFG"])
    editor.press("c", "d", "h", "f", "e")
    expect(letters).to_have_count(0)
    assert "(NP (DT the) (NN scan)) (PP (IN on) (NNP Monday))" in editor.saved_tree()
    editor.press("h", "c", "d", "Delete")
    assert "(NP" not in editor.saved_tree()


def test_each_gesture_is_one_recorded_action(edit):
    editor = edit(SCAN, "(S (PRP I) (X (VBD ran) (DT the)) (NN scan) (IN on) (NNP Monday) (. .))")
    saves = []
    editor.page.on("request", lambda sent: sent.method == "PUT" and saves.append(sent))
    editor.drag(editor.word("the"), editor.word("scan"))
    editor.drag(editor.word("ran"), editor.word("Monday"))
    editor.drag(editor.word("I"), editor.word("I"), drop=False)
    editor.slide_to("NP")
    editor.drag(editor.word("on"), editor.word("Monday"), drop=False)
    second = editor.page.locator("#drop-row span").nth(1).inner_text()
    editor.slide_to(second)
    editor.chip(editor.phrase(second.split(" ")[0], -1), "PP")
    assert editor.saved_tree() == (
        "(S (NP (PRP I)) (VP (VBD ran) (NP (DT the) (NN scan)) (PP (IN on) (NNP Monday))) (. .))"
    )
    assert sum(save.post_data_json["actions"] for save in saves) == 5


def test_doubts_are_visited_and_another_attachment_is_one_key(edit):
    editor = edit("i think the fire wall is blocking installer on my laptop but I cant find it.")
    doubts = editor.canvas.locator(".doubtful")
    editor.press("n")
    expect(doubts.first).to_have_class(re.compile("selected"))
    expect(editor.hint).to_contain_text("% sure")

    before = editor.saved_tree()
    editor.page.get_by_role("button", name="PP “on my laptop” under").first.hover()
    expect(editor.canvas.locator(".previewed").first).to_be_visible()
    editor.heading.hover()
    expect(editor.canvas.locator(".previewed")).to_have_count(0)
    editor.press("o")
    assert editor.saved_tree() != before
    editor.press("Control+z")
    assert editor.saved_tree() == before


def test_function_tags_empty_elements_and_indices(edit):
    editor = edit("It was sent", "(S (NP (PRP It)) (VP (VBD was) (VP (VBN sent))))")
    editor.press("Home", "ArrowUp", "Shift+L")
    editor.answer("subj")
    editor.press("End", "Shift+Q")
    editor.answer("*")
    editor.answer("np")
    editor.press("j")
    editor.phrase("NP-SBJ").click()
    linked = "(S (NP-SBJ-1 (PRP It)) (VP (VBD was) (VP (VBN sent) (NP (-NONE- *-1)))))"
    assert editor.saved_tree() == linked
    editor.press("End", "Delete")
    assert "NONE" not in editor.saved_tree()


def test_bracket_text_points_at_its_error_and_loses_nothing(edit):
    editor = edit("It frooze", "(S (NP (PRP It)) (X (VBD frooze)))")
    editor.mark("frooze", "S", "froze")
    field = editor.page.get_by_role("textbox", name="Bracket text")
    editor.press("v")
    written = field.input_value()
    field.fill(written.replace("(X", "(VP ("))
    expect(editor.page.locator("#notation-error")).to_contain_text("needs a label")
    editor.wait_until_saved()
    editor.reload()
    expect(field).to_have_value(written.replace("(X", "(VP ("))
    editor.press("Control+Enter")
    expect(editor.hint).to_contain_text("bracket text has an error")
    editor.page.get_by_role("button", name="Go there").click()
    editor.press("Delete")
    assert editor.saved_tree() == "(S (NP (PRP It)) (VP (VBD_S frooze=froze)))"
    editor.press("Escape", "Control+z")
    expect(field).to_have_value(written)
    editor.reload()
    expect(field).to_be_hidden()


def test_errors_block_submitting_and_warnings_can_be_dismissed(edit):
    editor = edit("It froze.\n\nThanks.", "(S (VP (PRP It)) (QQ (VBD froze)) (. .))")
    editor.press("Control+Enter")
    expect(editor.hint).to_contain_text("“QQ”")
    editor.press("p", "p")
    expect(editor.problems).to_contain_text("Error")
    editor.press("l")
    editor.answer("vp")
    expect(editor.problems).to_contain_text("Warning")
    editor.wait_until_saved()
    editor.press("Shift+P")
    editor.wait_until_saved()
    editor.reload()
    expect(editor.problems).to_have_text("All clear")
    editor.submit()
