"""A lead corrects a sentence, writes guidelines and tries the API, under the content policy."""

from playwright.sync_api import expect

from tests.browser.users import api


def test_a_lead_corrects_tokens_and_boundaries_by_clicking(open_editor):
    page = open_editor("I use it alot it works. Mostly.")
    page.goto(page.url + "recut/")
    words = page.locator(".words span")
    page.get_by_label("End a token after “a”, character 10").check()
    page.get_by_role("button", name="Save the tokens").click()
    expect(words).to_have_text(["I", "use", "it", "a", "lot", "it", "works", "."])
    page.get_by_label("Start a sentence at “it”").last.check()
    page.get_by_role("button", name="Split the sentence").click()
    expect(words).to_have_text(["I", "use", "it", "a", "lot"])
    page.get_by_role("link", name="it works.").click()
    page.get_by_role("button", name="Join to the sentence before").click()
    expect(words).to_have_count(8)
    page.get_by_role("link", name="All its sentences").click()
    expect(page.locator("td.tokens")).to_have_text(["I use it a lot it works .", "Mostly ."])


def test_guidelines_draw_trees_and_the_api_can_be_tried(lead_session, new_page):
    page, complaints = new_page(**lead_session), []
    page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
    project = api(page, "POST", "/api/projects/", {"name": "Guided"})["id"]
    page.goto(f"/projects/{project}/guidelines/edit/")
    page.get_by_role("textbox", name="Guidelines").fill("```tree\n(NP (DT a)\n  (NN lot))\n```")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".prose figure svg")).to_be_visible()

    page.goto("/api/docs/#/account/postAccountTokens")
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table .response .response-col_status")).to_have_text("201")
    assert complaints == []
