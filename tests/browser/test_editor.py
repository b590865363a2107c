"""The editor in a real browser. One module, so that all its tests share one running site."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.editor_page import EditorPage
from tests.browser.users import api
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

    def start(text, tree=None, language="en"):
        editor = EditorPage(open_editor(text, language))
        if tree:
            editor.store(rooted(parse_tree(tree)))
            editor.reload()
        editor.wait_for_advice()
        return editor

    return start


# Mending the tree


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
    editor.press("Control+Enter")
    expect(editor.hint).to_contain_text("bracket text has an error")
    editor.page.get_by_role("button", name="Go there").click()
    editor.press("Delete")
    assert editor.saved_tree() == "(S (NP (PRP It)) (VP (VBD_S frooze=froze)))"
    editor.press("Escape", "Control+z")
    expect(field).to_have_value(written)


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


# Marks and text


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


def test_typing_writes_the_marks_in_one_step_and_keeps_the_annotators_brackets(edit):
    editor = edit(NOISY, NOISY_TREE)
    editor.type_text(CORRECTED)
    assert re.findall(r"_(\w) ([^)]+)", editor.saved_tree()) == re.findall(
        r"_(\w) ([^)]+)", MARKED_TREE
    )
    assert editor.stored()["corrected_start"] is None
    editor.word("contol").click()
    editor.press("w")
    editor.relabel(editor.phrase("PP"), "pp-mnr")
    editor.type_text(CORRECTED.replace("I ", "We "))
    assert re.search(r"PP-MNR .*_W contol=control", editor.saved_tree())
    editor.press(*["Control+z"] * 4)
    assert editor.saved_tree() == NOISY_TREE
    expect(editor.text).to_have_value(NOISY)


def test_an_untouched_tree_becomes_the_parse_of_the_correction(edit):
    editor = edit("It helps alot.\n\nThanks.")
    editor.word("alot").dblclick()
    editor.answer("a lot")
    assert "(NP (DT_S alot=a) (NN_D lot))" in editor.saved_tree()
    assert editor.stored()["corrected_start"] == editor.stored()["tree"]


def test_an_underlined_word_is_corrected_with_one_key(edit):
    editor = edit("le systeme bloque", language="fr")
    expect(editor.page.locator(".underlined u")).to_have_text(["le", "systeme"])
    editor.press("y")
    editor.press("t", "F2", "Enter")
    expect(editor.text).to_have_value("Le système bloque")
    assert re.search(r"_C le=Le.*_S systeme=système", editor.saved_tree())
    editor.insert("?", "ponct", after="bloque")
    expect(editor.text).to_have_value("Le système bloque ?")


def test_the_prompt_refuses_a_form_that_does_not_fit_its_mark(edit):
    editor = edit("It is fine")
    note = editor.page.locator("#prompt-note")
    editor.mark("fine", "S")
    expect(note).to_contain_text("as written")
    editor.press("Escape")
    editor.mark("fine", "C", "good")
    expect(note).to_contain_text("only capitals")


# Saving, and moving between sentences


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


def test_sentences_follow_each_other_without_a_page_load_and_keep_their_history(edit):
    editor = edit("It froze.\n\nIt says <b>no</b> now.\n\nPlease help.")
    loads = []
    editor.page.on("load", lambda page: loads.append(page))
    editor.submit()
    expect(editor.original).to_have_text("It says <b>no</b> now.")
    editor.mark("now", "X")
    editor.button("next").click()
    expect(editor.original).to_have_text("Please help.")
    editor.page.go_back()
    expect(editor.text).to_have_value(re.compile(r"</b>\.$"))
    editor.press("Control+z")
    expect(editor.text).to_have_value("It says <b>no</b> now.")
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


def test_text_typed_offline_gets_its_marks_later_and_is_not_submitted_without(edit):
    editor = edit("It helps alot.")
    editor.page.context.route(API, lambda route: route.abort())
    editor.type_text("It helps a lot.")
    expect(editor.page.locator("#marking")).to_contain_text("The text is kept")
    editor.press("Control+Enter")
    expect(editor.hint).to_contain_text("cannot be reached")
    editor.reload()
    editor.page.context.unroute(API)
    assert "_S alot=a" in editor.saved_tree()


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


def test_unsaved_work_is_carried_over_to_tokens_that_a_lead_has_changed(edit):
    editor = edit("It froze afterI left", "(S (PRP It) (VBD froze) (IN afterI) (VBD left))")
    address = f"/api/sentences/{editor.stored()['sentence']['id']}/tokens/"
    recut = {"tokens": ["It", "froze", "after", "I", "left"]}
    api(editor.page, "PUT", address, api(editor.page, "GET", address) | recut)
    editor.mark("left", "X")
    editor.page.get_by_role("button", name="Keep this page’s version").click()
    expect(editor.words).to_have_text(recut["tokens"])
    assert "(VBD_X left)" in editor.saved_tree()


def test_notes_flags_skips_and_a_sentence_that_is_sent_back(edit):
    editor = edit("It froze.\n\nasdf ghjk\n\nThanks.")
    first = editor.stored()["id"]
    editor.press("k")
    editor.page.keyboard.type("Is <i>this</i> a clause?\n")
    expect(editor.page.locator("#thread-list")).to_contain_text("Is <i>this</i> a clause?")
    editor.press("Escape", "g")
    editor.answer("Unsure")
    expect(editor.button("flag")).to_have_attribute("aria-pressed", "true")
    editor.submit()
    editor.press("Shift+PageDown")
    editor.answer("Not language")
    expect(editor.original).to_have_text("Thanks.")

    note = {"action": "return", "text": "Check the VP."}
    api(editor.page, "POST", f"/api/annotations/{first}/", note)
    editor.page.go_back()
    expect(editor.page.locator("#status")).to_have_text("Skipped")
    editor.page.go_back()
    expect(editor.page.locator("#returned")).to_have_text(
        re.compile(r"^\w+ sent this back. Check the VP.$")
    )


# Reach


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
