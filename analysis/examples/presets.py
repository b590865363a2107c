"""Named settings for method 1: those that ship, and a project's own."""

from typing import NamedTuple

from django.http import Http404

from analysis.examples.engine.criteria import GENERAL, PRESETS, USUAL, Settings, adjusted
from treebank.formats.text import one_line
from treebank.models import Project
from treebank.syntax.errors import InputError

MAX_PRESETS = 100
MAX_NAME = 60


class Named(NamedTuple):
    id: int | None  # none if it ships
    name: str
    settings: Settings


def of(project: Project) -> dict[str, Named]:
    """By name. A project's own takes the place of a shipped one with its name."""
    shipped = [Named(None, name, settings) for name, settings in PRESETS.items()]
    own = [
        Named(one.pk, one.name, USUAL | one.settings) for one in project.presets.order_by("name")
    ]
    return {one.name: one for one in shipped + own}


def settings_of(project: Project, name: str, changes: Settings) -> dict[str, int]:
    if (preset := of(project).get(name or GENERAL)) is None:
        raise InputError(f"there is no preset “{name[:MAX_NAME]}”")
    return adjusted(preset.settings, changes)


def save(project: Project, name: str, settings: Settings) -> Named:
    """Make it, or replace the one with this name."""
    if not 0 < len(name := one_line(name)) <= MAX_NAME:
        raise InputError(f"give the preset a name of up to {MAX_NAME} characters")
    if project.presets.exclude(name=name).count() >= MAX_PRESETS:
        raise InputError(f"a project has at most {MAX_PRESETS} presets")
    values = {"settings": adjusted(USUAL, settings)}
    saved, _ = project.presets.update_or_create(name=name, defaults=values)
    return Named(saved.pk, name, saved.settings)


def remove(project: Project, preset_id: int) -> None:
    if not project.presets.filter(pk=preset_id).delete()[0]:
        raise Http404("There is no such preset.")
