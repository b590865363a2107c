import os
import uuid
from contextlib import closing
from pathlib import Path

import psycopg2
import pytest
from hypothesis import settings

from tests.support import missing

settings.register_profile(
    "seeded", derandomize=True, max_examples=150, deadline=None, database=None
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    """The folder of outside corpora."""
    folder = os.environ.get("TREEMEND_CORPORA", "")
    if not folder or not Path(folder).is_dir():
        missing("TREEMEND_CORPORA does not name the folder of corpora")
    return Path(folder)


@pytest.fixture
def servers():
    """The settings for a new PostgreSQL database and for Redis."""
    postgres, redis = (os.environ.get(f"TREEMEND_TEST_{name}") for name in ("POSTGRES", "REDIS"))
    if not (postgres and redis):
        missing(
            "TREEMEND_TEST_POSTGRES and TREEMEND_TEST_REDIS are not set: see scripts/with-servers"
        )
    name = f"treemend_{uuid.uuid4().hex}"
    with closing(psycopg2.connect(postgres)) as connection:
        connection.autocommit = True
        connection.cursor().execute(f"CREATE DATABASE {name}")
        yield {"DATABASE_URL": f"{postgres.rpartition('/')[0]}/{name}", "REDIS_URL": redis}
        connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")
