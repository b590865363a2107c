from tests.web.routes import EVERYONE

ROUTES = {
    "password_change": {"get": EVERYONE},
}
OPEN = {"health", "setup", "join", "login", "logout", "api-token"}
