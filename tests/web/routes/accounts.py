from tests.web.routes import EVERYONE, LEAD
from treebank.people import tokens

ADMINISTRATOR = set()  # none of the cast is one

ROUTES = {
    "password_change": {"get": EVERYONE},
    "account": {"get": EVERYONE, "post": EVERYONE},
    "revoke_token": {"post": LEAD},  # whose token it is
    "accounts": {"get": ADMINISTRATOR, "post": ADMINISTRATOR},
    "change_account": {"post": ADMINISTRATOR},
    "account_link": {"get": ADMINISTRATOR},
    "reset_link": {"get": LEAD},
    "api-own-account": {"get": EVERYONE, "put": EVERYONE},
    "api-own-password": {"post": EVERYONE},
    "api-own-connection": {"delete": EVERYONE},
    "api-own-tokens": {"get": EVERYONE, "post": EVERYONE},
    "api-own-token": {"delete": LEAD},
    "api-accounts": {"get": ADMINISTRATOR, "post": ADMINISTRATOR},
    "api-account": {"patch": ADMINISTRATOR},
    "api-account-link": {"post": ADMINISTRATOR},
    "api-reset-link": {"post": LEAD},
}
OPEN = {
    *("health", "setup", "join", "login", "logout", "forgotten", "reset", "api-token"),
    *("oidc_start", "oidc_return", "api-schema", "api-docs"),
}


def ids(project, sentences):
    lead = project.members.get(role="lead").user
    return {"user_id": lead.pk, "token_id": tokens.create(lead, name="script").pk}
