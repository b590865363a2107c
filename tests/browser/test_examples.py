from playwright.sync_api import expect

TEXT = """dog lol

The children walk the dog in the park every morning.

But he said that Mary’s dog was sold to the FBI..."""


def test_ranking_weights_and_presets(open_editor):
    page = open_editor(TEXT)
    page.goto("/projects/1/analysis/")
    page.get_by_role("link", name="Find example sentences").click()
    page.get_by_label("Word or lemma").fill("dog")
    page.keyboard.press("Enter")
    examples = page.locator(".examples li")
    expect(examples).to_have_count(3)
    expect(examples.first).to_contain_text("The children")
    expect(examples.nth(1)).to_contain_text("Passive −6")
    assert "csrf" not in page.url

    page.locator("summary", has_text="Weights").click()
    page.get_by_label("Passive", exact=True).fill("99")
    page.get_by_label("Name of the preset").fill("Year 7")
    page.get_by_role("button", name="Save as preset").click()
    expect(page.get_by_role("button", name="Year 7")).to_have_attribute("aria-current", "true")
    expect(examples.last).to_contain_text("Passive −99")
    page.get_by_role("button", name="Beginners").click()
    expect(page.get_by_text("Passive −20")).to_be_visible()
    page.get_by_role("button", name="Year 7").click()
    page.locator("summary", has_text="Weights").click()
    page.get_by_role("button", name="Delete this preset").click()
    expect(page.get_by_text("The preset is deleted.")).to_be_visible()
    expect(page.get_by_role("button", name="Year 7")).to_have_count(0)

    page.get_by_label("Method", exact=True).select_option("2")
    page.get_by_label("How many").fill("2")
    page.get_by_role("button", name="Rank", exact=True).click()
    expect(page.get_by_role("heading", name="2 chosen from 3 sentences")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert len(download.value.path().read_text("utf-8").splitlines()) == 3
