"""A project's suffix tagger, which it has once that beats the spelling hints."""

import uuid
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from treebank.models import Project, Sentence
from treebank.projects import folder_of

if TYPE_CHECKING:
    from parsing.engine.suffix_tagger import SuffixTagger


def _path(project_id: int) -> Path:
    return folder_of(project_id) / "suffix-tagger"


def adopt(project: Project, data: bytes | None) -> None:
    """Use this tagger from now on, or go back to the spelling hints."""
    path = _path(project.pk)
    if data is None:
        path.unlink(missing_ok=True)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    new = path.with_name(uuid.uuid4().hex)
    new.write_bytes(data)
    new.replace(path)


def tagger_for(sentence: Sentence) -> "SuffixTagger | None":
    """None too if it has learnt this sentence: it would pass on another annotator's marks."""
    path = _path(sentence.project_id)
    try:
        tagger = _load(path, path.stat().st_mtime_ns)
    except FileNotFoundError:
        return None
    return None if tagger.has_seen(sentence.tokens) else tagger


@lru_cache(maxsize=8)
def _load(path: Path, changed: int) -> "SuffixTagger":
    from parsing.engine.suffix_tagger import SuffixTagger

    return SuffixTagger(path.read_bytes())
