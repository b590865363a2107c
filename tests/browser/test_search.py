import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.users import choose_password
from tests.site import ROOT, TREEMEND, environment, running_site

FILL = """
from benchmarks.search_data import add_trees
from tests.trees import tree
from treebank.models import User
from treebank.projects import create_project
low = "(NP (DT_D the) (NN_S fiel→file) (PP (IN with) (NP (NN care))))"
odd = "(NP (VB care))"
trees = [f"(ROOT (S (NP (PRP I)) (VP (VBD opened) {one}) (. .)))" for one in (low, low, low, odd)]
project = create_project(lead=User.objects.get(), name="Forum")
add_trees(project, [*map(tree, trees)], level="B2")
"""


@pytest.fixture
def page(new_page, tmp_path):
    with running_site(tmp_path) as site:
        page = new_page()
        page.goto(site.setup_link)
        choose_password(page, username="lead")
        command = [*TREEMEND, "shell", "-c", FILL]
        subprocess.run(command, env=environment(tmp_path), cwd=ROOT, check=True)
        page.goto(f"{site.url}/projects/1/search/")
        yield page


def search(page, pattern):
    page.get_by_label("Pattern or words").fill(pattern)
    page.get_by_role("button", name="Search", exact=True).click()


def test_find_fix_undo_and_follow_the_consistency_report(page):
    search(page, "VP < (NP")
    expect(page.locator(".caret")).to_have_text("VP < (NP\n     ^")
    page.get_by_label("Count by").select_option("level")
    search(page, "VP < (NP=np <- PP=pp)")
    expect(page.locator("#total")).to_contain_text("3 hits in 3 of 4 sentences")
    expect(page.locator("figure:has(svg)").first).to_have_attribute("data-highlight", "[4, 6, 9]")

    page.get_by_text("Fix these hits").click()
    page.get_by_label("Operation").select_option("move")
    expect(page.get_by_label("New label")).to_be_hidden()
    page.get_by_label("Node", exact=True).select_option("pp")
    page.get_by_label("Other node").select_option("np")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("checkbox").nth(1).uncheck()
    page.get_by_role("button", name="Apply to the ticked hits").click()
    expect(page.locator(".figures")).to_contain_text("Sentences changed2")
    page.get_by_role("button", name="Undo this fix").click()
    expect(page.locator(".figures")).to_contain_text("Restored2")

    page.get_by_role("link", name="Consistency").click()
    expect(page.locator("tbody tr")).to_contain_text("care")
    page.get_by_role("button", name="Preview a fix").click()
    page.get_by_role("button", name="Apply to the ticked hits").click()
    page.get_by_role("link", name="Consistency").click()
    expect(page.get_by_text("Nothing differs")).to_be_visible()
