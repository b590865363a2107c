import os
from pathlib import Path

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
