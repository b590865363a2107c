"""Long sentences, images, keyboards, the tour and accessibility in a real browser."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.editor_page import EditorPage
from tests.browser.sentences import (
    CORRECTED,
    NOISY,
    NOISY_TREE,
    SCAN,
)
from treebank.formats.ptb import parse_tree
from treebank.syntax.tree import rooted


def test_a_long_sentence_scrolls_fits_and_folds(edit):
    words = ("It says that " + "the scan never ends and " * 17 + "stops").split()
    editor = edit(" ".join(words), "".join(f"(S (NN {word}) " for word in words) + ")" * 89)
    first, last = editor.word("It"), editor.word("stops")
    expect(first).to_be_in_viewport()
    expect(last).not_to_be_in_viewport()
    editor.press("End")
    expect(last).to_be_in_viewport()
    editor.press(*["ArrowUp"] * 30)
    expect(editor.canvas).to_have_class("lifted")
    assert last.bounding_box()["y"] < editor.hint.bounding_box()["y"]
    editor.press("f")
    for word in (first, last):
        expect(word).to_be_in_viewport()
    shown = editor.words.count()
    editor.press("Home", "Shift+Z")
    assert editor.words.count() < shown / 4
    editor.press("End")
    expect(last).to_be_in_viewport()


def test_the_menu_saves_the_tree_as_svg_and_png(edit):
    editor = edit("It says <b> & stops.")
    files = {}
    for name in ("SVG", "PNG"):
        editor.word("It").click(button="right")
        with editor.page.expect_download() as download:
            editor.page.get_by_role("menuitem", name=f"Save the tree as {name}").click()
        files[name] = download.value.path().read_bytes()
    drawing = ElementTree.fromstring(files["SVG"])
    assert {"ROOT", "&", "stops"} <= {*drawing.itertext()}
    assert files["PNG"].startswith(b"\x89PNG")
    assert int.from_bytes(files["PNG"][16:20]) == 2 * int(drawing.get("width"))


def test_the_keys_work_on_azerty(edit):
    editor = edit(SCAN, "(S (PRP I) (VBD ran) (DT the) (NN scan) (IN on) (NNP Monday) (. .))")
    browser = editor.page.context.new_cdp_session(editor.page)

    def strike(code, key, modifiers=0):
        for kind in ("keyDown", "keyUp"):
            event = {"type": kind, "code": code, "key": key, "modifiers": modifiers}
            browser.send("Input.dispatchKeyEvent", event)

    control, shift = 2, 8
    editor.press("Home")
    strike("KeyQ", "a")
    editor.press("End", "ArrowLeft", "Shift+ArrowLeft")
    strike("Digit1", "&")
    strike("Semicolon", "m")
    assert re.match(r"\(S_M \(NP \(PRP I\)\).*\(PP \(IN on", editor.saved_tree())
    first = editor.page.locator("#choices button").first.text_content()[1:].split()[0]
    strike("Digit1", "1", shift)
    expect(editor.canvas.locator(".selected .name")).to_have_text(first)
    for _ in range(4):
        strike("KeyW", "z", control)
    assert editor.saved_tree().count("(") == 8

    width = editor.canvas.locator("svg").bounding_box()["width"]
    strike("Digit6", "-")
    assert editor.canvas.locator("svg").bounding_box()["width"] < width
    strike("KeyM", "?", shift)
    expect(editor.page.get_by_role("dialog")).to_contain_text("Re-attach to another phrase")


def test_the_tour_follows_the_annotator_through_a_first_sentence(open_editor):
    editor = EditorPage(open_editor("She opened the fiel on Monday.\n\nThanks."))
    step = editor.page.locator("#tour-count")
    editor.wait_for_advice()
    editor.type_text("She opened the file on Monday.")
    editor.wait_for_marks()
    for number, key in enumerate(["Home", "Shift+A", "Control+z"], 2):
        expect(step).to_have_text(f"Step {number} of 5")
        editor.press(key)
        if key == "Shift+A":
            editor.answer("x")
    expect(step).to_have_text("Step 5 of 5")
    editor.submit()
    expect(step).to_be_hidden()

    editor.press("?")
    editor.page.get_by_role("button", name="Guided tour").click()
    expect(step).to_have_text("Step 1 of 5")
    editor.press("PageUp")
    expect(step).to_be_hidden()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_page_and_its_dialogs_pass_axe(edit, theme):
    editor = edit(NOISY, NOISY_TREE.replace("NML", "QQ"))
    page = editor.page
    page.emulate_media(color_scheme=theme)

    def check(state):
        assert violations(page) == [], state

    editor.press("?")
    page.get_by_role("button", name="Guided tour").click()
    check("hints, an error and the tour")
    editor.type_text(CORRECTED)
    editor.wait_for_marks()
    editor.press("m", "k", "Escape", "v", ")", "Escape", "Home", "ArrowUp")
    check("marks and panels")
    editor.press("h")
    check("a hop")
    editor.press("Home", "ArrowUp")
    for key in ("l", "e", "Space", "?"):
        editor.press(key)
        expect(page.get_by_role("dialog")).to_be_visible()
        check(key)
        editor.press("Escape")
    editor.wait_until_saved()
    editor.store(rooted(parse_tree(NOISY_TREE)))
    editor.press("x")
    expect(page.get_by_role("dialog")).to_contain_text("changed elsewhere")
    check("conflict")
