from tests.site import ROOT
from tests.support import missing

WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]


def violations(page):
    """What axe finds against WCAG 2.1 AA on the page as it stands."""
    axe = ROOT / "node_modules/axe-core/axe.min.js"
    if not axe.exists():
        missing("axe-core is not installed: run npm ci")
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe.read_text())
    found = page.evaluate("tags => axe.run({runOnly: tags})", WCAG_AA)["violations"]
    return [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]]
