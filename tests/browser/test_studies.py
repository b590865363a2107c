"""From the Analysis tab to a number's sentences, with a real worker."""

from playwright.sync_api import expect

from tests.browser.accessibility import violations


def test_a_study_from_a_click_to_its_sentences(lead_session, new_page):
    page = new_page(**lead_session)
    page.goto("/")
    page.get_by_role("button", name="demo").click()
    page.get_by_role("navigation", name="Project").get_by_role("link", name="Analysis").click()
    expect(page.locator("#live:not([data-refresh])")).to_be_visible()  # the demo is annotated
    assert violations(page) == []
    page.get_by_role("form", name="Errors and sentences").get_by_role("button", name="Run").click()
    row = page.get_by_role("region", name="Error suffixes").get_by_role("row", name="misspelling")
    expect(row.locator("svg")).to_be_visible()
    assert violations(page) == []
    row.get_by_role("link").first.click()
    expect(page.get_by_text("S: misspelling › Count")).to_be_visible()
    expect(page.locator("figure.tree svg").first).to_be_visible()
    page.get_by_role("link", name="Back to the run").click()
    page.get_by_role("link", name="Settings and other runs").click()
    assert violations(page) == []
    reference = {"name": "news.ptb", "mimeType": "text/plain", "buffer": b"(S (DT the))"}
    page.get_by_label("Reference treebank").set_input_files(reference)
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_text("Against the words of news.ptb")).to_be_visible()
