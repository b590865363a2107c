"""What any user does in the browser."""

from playwright.sync_api import expect

from tests.site import PASSWORD


def choose_password(page, username=None):
    if username:
        page.get_by_label("Username").fill(username)
    for field in page.locator("input[type=password]").all():
        field.fill(PASSWORD)
    page.locator("main button").click()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def api(page, method, path, data=None):
    """Call the API as the page's user."""
    token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
    response = page.request.fetch(path, method=method, data=data, headers={"X-CSRFToken": token})
    assert response.ok, response.text()
    return response.json()
