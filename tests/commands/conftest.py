import gc
import sys
from typing import NamedTuple

import pytest

from treemend.cli import main


class Outcome(NamedTuple):
    output: str
    error: str | None


@pytest.fixture
def treemend(tmp_path, monkeypatch, capsys):
    """Runs a command in a scratch folder. Keyword arguments are files to write there first."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        monkeypatch.setattr(sys, "argv", ["treemend", *map(str, arguments)])
        error = None
        try:
            main()
        except SystemExit as stop:
            error = stop.code
        return Outcome(capsys.readouterr().out, error)

    threshold = gc.get_threshold()
    yield run
    gc.set_threshold(*threshold)
