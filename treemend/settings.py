"""Settings. All that a deployment changes comes from the environment: see docs/deployment.md."""

import os
import secrets
import sys
import tempfile
from contextlib import suppress
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
from platformdirs import user_data_path

HERE = Path(__file__).resolve().parent
DATA = Path(os.environ.get("TREEMEND_DATA") or user_data_path("treemend")).expanduser().resolve()
try:
    DATA.mkdir(mode=0o700, parents=True, exist_ok=True)
except OSError as error:
    sys.exit(f"treemend: the data folder {DATA} cannot be made: {error.strerror}")


def _own_secret_key() -> str:
    path = DATA / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile(
            "w", dir=DATA, delete=False
        ) as new:  # private to its owner
            new.write(secrets.token_urlsafe(50))
        with suppress(FileExistsError):  # of processes that start together, the first one wins
            os.link(new.name, path)
        Path(new.name).unlink()
    return path.read_text()


SECRET_KEY = os.environ.get("TREEMEND_SECRET_KEY") or _own_secret_key()
DEBUG = False

PUBLIC_URL = os.environ.get("TREEMEND_URL", "").rstrip("/")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")

_proxies = os.environ.get("TREEMEND_PROXIES") or "0"
if not _proxies.isdecimal():
    sys.exit("treemend: TREEMEND_PROXIES must be the number of reverse proxies, such as 1")
PROXY_OPTIONS: dict[str, Any] = {}  # for the web server, which then knows a visitor's address
if int(_proxies):
    PROXY_OPTIONS = {
        "trusted_proxy": "*",
        "trusted_proxy_count": int(_proxies),
        "trusted_proxy_headers": {"x-forwarded-for"},
    }

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "axes",
    "knox",
    "jobs",
    "treebank",
    "treebank.people",
    "parsing",
    "annotation",
    "annotation.recutting",
    "scores",
    "search",
    "exchange",
    "analysis",
    "crowd",
    "treemend",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "treemend.middleware.protective_headers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "treebank.people.throttling.remember_device",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "treemend.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0  # browsers revalidate, so an upgrade never meets stale scripts
USE_I18N = False
TIME_ZONE = "UTC"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024 * 1024

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA / "treemend.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        },
    }
}
if os.environ.get("DATABASE_URL"):
    if urlsplit(os.environ["DATABASE_URL"]).scheme not in ("postgres", "postgresql"):
        sys.exit("treemend: DATABASE_URL must look like postgres://user:password@host/name")
    DATABASES["default"] = dj_database_url.config(conn_max_age=600, conn_health_checks=True)
    # Compiling a query with many subqueries takes longer than running it.
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("options", "-c jit=off")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "treebank.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = 14 * 24 * 3600  # how long an invitation link lasts

AUTHENTICATION_BACKENDS = ["treebank.people.throttling.Backend"]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_USERNAME_CALLABLE = "treebank.people.throttling.counted_as"
AXES_CLIENT_IP_CALLABLE = "treebank.people.throttling.address_of"
AXES_LOCKOUT_CALLABLE = "treebank.people.throttling.refusal"

KNOX_TOKEN_MODEL = "people.Token"
MIGRATION_MODULES = {"knox": None}  # they would make a table for the model that ours replaces
REST_KNOX = {"TOKEN_TTL": None}

MAIL_URL = os.environ.get("TREEMEND_MAIL_URL", "")
if MAIL_URL:
    _mail, _ports = urlsplit(MAIL_URL), {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    DEFAULT_FROM_EMAIL = os.environ.get("TREEMEND_MAIL_FROM", "")
    if not (_mail.scheme in _ports and _mail.hostname and DEFAULT_FROM_EMAIL):
        sys.exit(
            "treemend: TREEMEND_MAIL_URL must look like smtp+tls://user:password@host,"
            " and TREEMEND_MAIL_FROM must hold the sender’s address"
        )
    EMAIL_HOST, EMAIL_PORT = _mail.hostname, _mail.port or _ports[_mail.scheme]
    EMAIL_HOST_USER = unquote(_mail.username or "")
    EMAIL_HOST_PASSWORD = unquote(_mail.password or "")
    EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.scheme == "smtp+tls", _mail.scheme == "smtps"
    EMAIL_TIMEOUT = 10

OIDC_ISSUER = os.environ.get("TREEMEND_OIDC_ISSUER", "")
OIDC_CLIENT_ID = os.environ.get("TREEMEND_OIDC_CLIENT_ID", "")
OIDC_CLIENT_SECRET = os.environ.get("TREEMEND_OIDC_CLIENT_SECRET", "")
OIDC_NAME = os.environ.get("TREEMEND_OIDC_NAME") or "your institution"
OIDC_CREATES_ACCOUNTS = os.environ.get("TREEMEND_OIDC_CREATES_ACCOUNTS") == "yes"
if OIDC_ISSUER and not OIDC_CLIENT_ID:
    sys.exit("treemend: TREEMEND_OIDC_ISSUER needs TREEMEND_OIDC_CLIENT_ID")
if OIDC_ISSUER and not find_spec("authlib"):
    sys.exit("treemend: OpenID Connect needs an extra: pip install 'treemend[oidc]'")

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "treebank.people.tokens.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "treebank.pagination.Pagination",
    "DEFAULT_SCHEMA_CLASS": "treemend.openapi.AutoSchema",
    "UNICODE_JSON": False,  # a refusal may quote text that UTF-8 cannot encode
    "PAGE_SIZE": 100,
    "EXCEPTION_HANDLER": "treemend.middleware.api_error",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Treemend",
    "VERSION": "1",
    "DESCRIPTION": (
        "All that the [pages](/) do. Make a token on [your account page](/account/), and send it"
        " as `Authorization: Token …`. On this page, “Try it out” acts as whoever is signed in."
    ),
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "PATH_CONVERTER_OVERRIDES": {"id": {"type": "integer", "minimum": 1, "maximum": 2**53 - 1}},
    "POSTPROCESSING_HOOKS": ["treemend.openapi.add_shared_parts"],
}

REDIS_URL = os.environ.get("REDIS_URL", "")
CELERY_BROKER_URL = REDIS_URL or f"sqla+sqlite:///{DATA / 'queue.sqlite3'}"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_connect_timeout": 1, "max_retries": 0} if REDIS_URL else {}
)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_POOL = "threads"  # they share one copy of the parser, which releases the GIL
CELERY_WORKER_CONCURRENCY = 4  # two may be busy with heavy jobs: a training and a study
CELERY_WORKER_PREFETCH_MULTIPLIER = 1 if REDIS_URL else 0  # a limit stalls a polled broker
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {name: {"level": "ERROR"} for name in ("axes", "django", "waitress.queue")},
}
