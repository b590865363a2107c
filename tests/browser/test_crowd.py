"""Both studies from link to export. Participants have a phone that runs no scripts."""

import csv
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.editor_page import EditorPage
from tests.browser.users import api
from tests.site import wait_for

PROLIFIC = "https://app.prolific.com/submissions/complete?cc=C1AB"
LEARNERS = {"A2": "He go to school by bus. My sister like cats.", "B2": "We met at the station."}
BOOKS = (
    "She read the book on the train last night. This book is about a small town in the north."
    " Book!!! He gave me a book about birds for my birthday. I left my book on the kitchen table."
    " The children walked slowly to the river. A river runs through the middle of the town."
)


@pytest.fixture
def phone(new_page):
    def open_phone(link):
        page = new_page(java_script_enabled=False, has_touch=True)
        page.set_viewport_size({"width": 360, "height": 640})
        page.route("https://app.prolific.com/**", lambda route: route.fulfill(body="Prolific"))
        page.goto(link)
        return page

    return open_phone


@pytest.fixture
def lead(lead_session, new_page):
    """Makes a project of texts by level, and returns the lead's page on its Crowd tab."""

    def open_project(texts):
        page = new_page(**lead_session)
        project = f"/projects/{api(page, 'POST', '/api/projects/', {'name': 'Test'})['id']}/"
        for level, text in texts.items():
            metadata = {"CEFR": level, "prompt": "Your day"}
            api(page, "POST", f"/api{project}documents/", {"text": text, "metadata": metadata})
        jobs = lambda: api(page, "GET", f"/api{project}jobs/")["results"]  # noqa: E731
        wait_for(lambda: all(job["state"] == "done" for job in jobs()))
        page.goto(project + "settings/")
        page.get_by_role("link", name="Crowd", exact=True).click()
        return page

    return open_project


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.locator("main").get_by_role("link", name=name, exact=True).click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def download(page, name):
    follow(page, "Export")
    with page.expect_download() as started:
        press(page, name)
    return started.value.path()


def test_fluency_corrections_from_link_to_export(lead, phone):
    page = lead(LEARNERS)
    follow(page, "Collect corrections")
    page.get_by_label("Name", exact=True).fill("Learners")
    page.get_by_label("Items for each participant").fill("2")
    page.get_by_label("Test items", exact=True).fill("It are red. => It is red. | It’s red.")
    page.get_by_label("Prolific completion code").fill("C1AB")
    press(page, "Make the study")
    link = page.locator("#link").inner_text().replace("{{%", "").replace("%}}", "")

    worker = phone(link)
    worker.get_by_label("I have read this").check()
    press(worker, "Begin")
    worker.get_by_text("Show the context").click()
    expect(worker.get_by_text("Your day")).to_be_visible()
    press(worker, "Skip it")
    answers = {}
    for place in 1, 2, 3:
        expect(worker.locator("#place")).to_have_text(f"{place} of 3")
        assert fits(worker) and not worker.locator("input:checked").count()
        original, box = worker.locator("#original").inner_text(), worker.locator("#correction")
        expect(box).to_have_value(original)
        answers[original] = "It is red." if place == 2 else f"Well, {original} <b>"
        box.fill(answers[original])
        worker.get_by_label("No correction needed").check()
        worker.get_by_label("Quite sure").check()
        press(worker, "Save and go on")
        expect(worker.get_by_role("alert")).to_contain_text("also ticked")
        worker.get_by_label("No correction needed").uncheck()
        press(worker, "Save and go on")
    expect(worker).to_have_url(PROLIFIC)

    page.reload()
    expect(page.locator("#participants tbody tr")).to_contain_text("1 of 1")
    press(page, "Approve the 1 who finished and failed no test")
    follow(page, "P1")
    expect(page.locator("ins").last).to_contain_text("<b>")
    follow(page, "Results")
    expect(page.get_by_role("heading", name="Translation edit rate, %")).to_be_visible()
    page.set_viewport_size({"width": 360, "height": 640})
    assert fits(page)
    files = zipfile.ZipFile(download(page, "Parallel text"))
    pairs = zip(
        *(files.read(name).decode().splitlines() for name in ("source.txt", "ref0.txt")),
        strict=True,
    )
    assert dict(pairs) | {"It are red.": "It is red."} == answers
    assert download(page, "M2").read_text().count("|||M:D|||Well ,|||") == 2


def test_blind_rating_from_link_to_export(lead, phone):
    page = lead({"B1": BOOKS})
    follow(page, "Have examples rated")
    page.get_by_label("Name", exact=True).fill("Examples")
    page.get_by_label("Keywords").fill("book, A1\nriver, B2")
    press(page, "Make the study")

    rater = phone(page.locator("#link").inner_text())
    rater.get_by_label("Teacher").check()
    rater.get_by_label("I have read this").check()
    press(rater, "Begin")
    total = int(rater.locator("#place").inner_text().split()[-1])
    for place in range(1, total + 1):
        expect(rater.locator("#place")).to_have_text(f"{place} of {total}")
        keyword = rater.locator("#keyword").inner_text()
        assert fits(rater) and rater.locator("mark").inner_text().lower() == keyword
        rater.get_by_label("Comment").fill("=dull" * (keyword == "river"))
        press(rater, "Acceptable" if keyword == "book" else "Doubtful")
    code = rater.locator("code").inner_text()

    page.reload()
    expect(page.locator("#participants")).to_contain_text(code)
    follow(page, "Results")
    for heading in "Teacher", "A1", "B2":
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
    rows = list(csv.DictReader(download(page, "Judgements").read_text("utf-8-sig").splitlines()))
    assert len(rows) == total
    assert {(row["level"], row["rating"], row["comment"]) for row in rows} == {
        ("A1", "acceptable", ""),
        ("B2", "doubtful", "'=dull"),
    }


def test_an_annotator_starts_from_a_crowd_correction(open_editor):
    page = open_editor("He go to school by bus. We met at the station.")
    project = max(one["id"] for one in api(page, "GET", "/api/projects/")["results"])
    sentence = EditorPage(page).stored()["sentence"]["id"]
    fields = {"name": "Bus", "sentences": [sentence], "judgements_wanted": 20, "tests": []}
    link = api(page, "POST", f"/api/projects/{project}/crowd/fluency/", fields)["link"]
    link = link.replace("/study/", "/api/study/")
    common = "He goes to school by bus."
    rare = [
        f"He <b>goes</b> to school by bus {n} times a week, {'and back ' * 9}" for n in range(6)
    ]
    for text in (*rare, common, common):
        own = f"{link}{api(page, 'POST', link, {'consent': True})['secret']}/"
        held = api(page, "GET", own)["judgement"]["id"]
        api(page, "POST", own, {"judgement": held, "text": text, "confidence": "very"})

    editor, offers = EditorPage(page), page.locator("#crowd-texts button")
    editor.reload()
    expect(offers).to_have_count(7)
    expect(offers.first).to_contain_text(f"{common} (2)")
    expect(offers.first).to_be_in_viewport(ratio=0.95)
    offers.last.click()
    expect(editor.text).to_have_value(rare[-1].strip())
    editor.press("Shift+T")
    assert "(VBZ_W go=goes)" in editor.saved_tree()
    editor.submit()
    expect(editor.original).to_have_text("We met at the station.")
    expect(page.locator("#crowd")).to_be_hidden()
