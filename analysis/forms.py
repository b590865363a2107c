"""A study's settings, as its form and the API describe them."""

from collections.abc import Mapping, Sequence
from typing import Any

from analysis import corpora, runs
from analysis.core.settings import Choice, Number
from analysis.core.study import Study
from parsing.engine.loading import missing_extra
from treebank.models import Project


class Forms:
    def __init__(self, project: Project) -> None:
        self._offer, self._people = corpora.offer(project), runs.people(project)

    def of(self, study: Study, given: Mapping[str, Sequence[Any]] | None = None) -> dict[str, Any]:
        """With these values, or else the usual ones."""
        trees = Choice(runs.TREES, "Trees", corpora.choices(study, self._people))
        fields = [
            {
                "name": setting.name,
                "label": setting.label,
                "help": setting.help,
                "kind": setting.kind,
                "many": getattr(setting, "many", False),
                "options": [
                    {"value": value, "label": label}
                    for value, label in setting.options(self._offer).items()
                ],
                "least": setting.least if isinstance(setting, Number) else None,
                "most": setting.most if isinstance(setting, Number) else None,
                "values": (given or {}).get(setting.name, setting.usual(self._offer)),
            }
            for setting in (trees, *study.settings)
        ]
        return {
            "name": study.name,
            "title": study.title,
            "question": study.question,
            "unavailable": missing_extra(study.extra) if study.extra else "",
            "settings": fields,
        }
