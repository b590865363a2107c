from pathlib import Path

from playwright.sync_api import expect

from exchange.importing.service import SMALL
from tests.browser.users import api

TREE = "(ROOT (S (NP (PRP We)) (VP (VBD won))))\n"


def test_trees_come_in_after_a_preview_and_go_out_again(lead_session, new_page):
    page = new_page(**lead_session)
    project = api(page, "POST", "/api/projects/", {"name": "Files"})["id"]
    page.goto(f"/projects/{project}/texts/")
    content = f"{TREE}(NP (NN oops)\n{' ' * SMALL}"  # so large that a worker checks it
    file = {"name": "a.mrg", "mimeType": "text/plain", "buffer": content.encode()}
    page.get_by_label("Files", exact=True).set_input_files(file)
    page.get_by_role("button", name="Preview", exact=True).click()
    page.locator("figure.tree svg").wait_for()
    expect(page.locator("#faults")).to_contain_text("lacks 1 closing bracket")

    page.get_by_label("Trees come in as").select_option("gold")
    page.get_by_role("button", name="Preview again").click()
    page.get_by_text("The trees come in as gold").wait_for()
    page.locator("figure.tree svg").wait_for()
    page.get_by_label("Skip the 1 reported").check()
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_text("Imported: 1 sentence").wait_for()

    page.goto(f"/projects/{project}/export/")
    page.get_by_label("Format").select_option("latex")
    expect(page.locator("#summary")).to_contain_text("LaTeX is for one tree")
    page.get_by_label("Format").select_option("ptb")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert Path(download.value.path()).read_text() == TREE
