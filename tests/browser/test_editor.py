import re

import pytest
from playwright.sync_api import expect

from tests.browser.editor_page import EditorPage
from treebank.formats.ptb import parse_tree
from treebank.syntax.tree import rooted

API = "**/api/sentences/**"
SCAN = "I ran the scan on Monday."
SCAN_TREE = (
    "(S (NP (PRP I)) (VP (VBD ran) (NP (DT the) (NN scan) (PP (IN on) (NP (NNP Monday))))) (. .))"
)
MENDED_TREE = (
    "(S (NP-SBJ (PRP I)) (VP (VBD ran) (NP (DT the) (NN scan)) (PP (IN on) (NN Monday))) (. .))"
)
NOISY = "i open the the fire wall w/ contol panel"
NOISY_TREE = (
    "(S (NP (PRP i)) (VP (VBD open) (NP (DT the) (DT the) (NML (JJ fire)) (NN wall))"
    " (PP (IN w/) (NP (NN contol) (NN panel)))))"
)
CORRECTED = "I opened the firewall with the control panel."
MARKED_TREE = (
    "(S (NP (PRP_C i=I)) (VP (VBD_W open=opened)"
    " (NP (DT the) (DT_X the) (NN_B fire=firewall) (NN_B wall))"
    " (PP (IN_I w/=with) (NP (DT_D the) (NN_S contol=control) (NN panel)))) (._D .))"
)


@pytest.fixture
def edit(open_editor):
    """Opens the editor on a text's first sentence, with a known tree if one is given."""

    def start(text, tree=None):
        editor = EditorPage(open_editor(text))
        if tree:
            editor.store(rooted(parse_tree(tree)))
            editor.reload()
        return editor

    return start


def test_a_tree_is_mended_with_the_mouse(edit):
    editor = edit(SCAN, SCAN_TREE)
    editor.drag(editor.phrase("PP"), editor.phrase("VP"), drop=False)
    expect(editor.lit_targets).to_have_text(["S", "VP"])
    editor.page.mouse.up()
    editor.relabel(editor.phrase("NP"), "np-sb")
    editor.tag("Monday").dblclick()
    editor.page.get_by_role("option", name="singular or mass").click()
    editor.phrase("NP", 1).click()
    editor.button("delete-bracket").click()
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

    editor.press("Home", "Shift+ArrowRight", "a")
    editor.answer("fragment")
    assert "(FRAG (NP-SBJ (PRP I)) (VBD ran))" in editor.saved_tree()
    editor.type_text("Something else.")
    editor.press(*["Control+z"] * 6)
    expect(editor.text).to_have_value(SCAN)
    assert editor.saved_tree() == SCAN_TREE
    editor.press(*["Control+Shift+z"] * 4)
    assert editor.saved_tree() == MENDED_TREE


def test_marks_write_the_text(edit):
    editor = edit(NOISY, NOISY_TREE)
    editor.mark("i", "C")
    editor.mark("open", "W", "opened")
    editor.mark("the", "X", nth=1)
    editor.mark("fire", "B")
    editor.mark("w/", "I", "with")
    editor.mark("contol", "S", "control")
    editor.insert("a", "dt", before="contol")
    editor.press("e")
    editor.answer("the")
    editor.insert(".", ".", after="panel")
    expect(editor.text).to_have_value(CORRECTED)
    assert editor.saved_tree() == MARKED_TREE

    editor.press("m")
    assert editor.saved_tree().startswith("(S_M ")
    editor.press("m", "Home", "ArrowUp", "ArrowUp", "u")
    expect(editor.text).to_have_value(NOISY)
    assert "_" not in editor.saved_tree()


def test_typed_text_fills_in_the_marks_and_the_server_checks_them(edit):
    editor = edit(NOISY, NOISY_TREE)
    editor.type_text(CORRECTED)
    expect(editor.agreement).to_contain_text("do not cover")
    editor.press("Control+Enter")
    expect(editor.problems).to_contain_text("corrected text")

    for word, suffix in [("i", "C"), ("open", "W"), ("fire", "B"), ("w/", "I"), ("contol", "S")]:
        editor.mark(word, suffix)
        expect(editor.text).to_have_value(CORRECTED)
    editor.mark("the", "X", nth=1)
    for place, key in [("add the", "d"), ("add .", "Shift+D")]:
        editor.page.get_by_role("button", name=place).click()
        editor.press(key)
        editor.answer()
        editor.answer()
    expect(editor.agreement).to_contain_text("The marks and the text agree.")
    expect(editor.problems).to_be_hidden()
    assert editor.saved_tree() == MARKED_TREE

    editor.type_text("Oops")
    editor.button("take-text").click()
    expect(editor.text).to_have_value(CORRECTED)
    editor.submit()
    expect(editor.canvas).to_have_count(0)


def test_the_prompt_offers_one_token_and_refuses_a_form_that_does_not_fit(edit):
    editor = edit("Its fine", "(S (NP (PRP Its)) (ADJP (JJ fine)))")
    note = editor.page.locator("#prompt-note")
    editor.mark("fine", "S")
    expect(note).to_contain_text("as written")
    editor.press("Escape")
    editor.type_text("It's fine")
    editor.mark("Its", "C")
    expect(note).to_contain_text("only capitals")
    editor.press("Escape")
    editor.mark("Its", "S")
    editor.press("e")
    editor.answer("Its")
    expect(note).to_contain_text("as written")
    editor.press("Escape", "Shift+D")
    editor.answer()
    editor.answer("vbz")
    assert editor.saved_tree() == "(S (NP (PRP_S Its=It) (VBZ_D 's)) (ADJP (JJ fine)))"


def test_submit_asks_once_about_spacing_that_splits_a_word(edit):
    editor = edit("It helps alot.\n\nThanks.")
    editor.type_text("It helps a lot.")
    editor.press("Control+Enter")
    expect(editor.problems).to_contain_text("“alot” where the text has “a lot”")
    assert editor.stored()["status"] != "submitted"
    editor.submit()
    expect(editor.original).to_have_text("Thanks.")


def test_going_back_to_the_submitted_version_restores_its_status(edit):
    editor = edit("It froze again.\n\nThanks.")
    status = editor.page.locator("#status")
    editor.submit()
    editor.press("PageUp")
    editor.mark("froze", "W", "freezes")
    expect(status).to_have_text("Draft")
    editor.reload()
    editor.word("froze").click()
    editor.press("u")
    expect(status).to_have_text("Submitted")
    editor.press("Control+z")
    expect(status).to_have_text("Draft")


def test_sentences_follow_each_other_without_a_page_load(edit):
    editor = edit("It froze.\n\nIt says <b>no</b> now.\n\nPlease help.")
    loads = []
    editor.page.on("load", lambda page: loads.append(page))
    editor.submit()
    expect(editor.original).to_have_text("It says <b>no</b> now.")
    editor.mark("now", "X")
    editor.button("skip").click()
    expect(editor.original).to_have_text("Please help.")
    editor.page.go_back()
    expect(editor.text).to_have_value(re.compile(r"</b>\.$"))
    editor.press("PageUp")
    expect(editor.original).to_have_text("It froze.")
    expect(editor.page.locator("#status")).to_have_text("Submitted")
    assert loads == []


def test_a_draft_outlives_a_dropped_connection_a_reload_and_an_expired_login(edit):
    editor = edit(SCAN, SCAN_TREE)
    context = editor.page.context
    context.route(API, lambda route: route.abort())
    editor.mark("the", "X")
    expect(editor.save_state).to_contain_text("no connection")
    editor.reload()
    expect(editor.text).to_have_value("I ran scan on Monday.")

    cookies = context.cookies()
    context.clear_cookies()
    context.unroute(API)
    editor.mark("ran", "W", "run")
    expect(editor.save_state).to_contain_text("signed out")
    context.add_cookies(cookies)
    assert "(VBD_W ran=run) (NP (DT_X the)" in editor.saved_tree()


def test_a_version_saved_elsewhere_gives_a_choice(edit):
    editor = edit(SCAN, SCAN_TREE)
    editor.store(rooted(parse_tree(MENDED_TREE)))
    editor.mark("the", "X")
    editor.page.get_by_role("button", name="Take the saved version").click()
    expect(editor.phrase("NP-SBJ")).to_be_visible()
    assert editor.saved_tree() == MENDED_TREE

    editor.store(rooted(parse_tree(SCAN_TREE)))
    editor.press("Control+z")
    editor.page.get_by_role("button", name="Keep this page’s version").click()
    assert editor.saved_tree() == SCAN_TREE.replace("DT", "DT_X")


def test_a_long_sentence_scrolls_and_fits(edit):
    editor = edit("It says that " + "the scan never ends and " * 16 + "stops")
    first, last = editor.word("It"), editor.word("stops")
    expect(first).to_be_in_viewport()
    expect(last).not_to_be_in_viewport()
    editor.press("End")
    expect(last).to_be_in_viewport()
    editor.press("f")
    for word in (first, last):
        expect(word).to_be_in_viewport()
    editor.press("?")
    expect(editor.page.get_by_role("dialog")).to_contain_text("Re-attach to another phrase")
