import os

import pytest


def missing(reason):
    """Skip for want of a server, browser or corpus, unless everything is required."""
    if os.environ.get("TREEMEND_REQUIRE_ALL"):
        pytest.fail(reason)
    pytest.skip(reason)
