"""Which parser a project uses."""

import threading
from typing import TYPE_CHECKING

from treebank.models import Project

if TYPE_CHECKING:
    from parsing.engine.parser import SpanParser

_loading = threading.Lock()


def parser_of(project: Project) -> "SpanParser":
    from parsing.engine.parser import load_parser  # only workers pay for ONNX Runtime

    with _loading:
        return load_parser(project.language)
