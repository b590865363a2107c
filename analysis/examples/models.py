from django.core.exceptions import ValidationError
from django.db import models

from analysis.examples.engine.criteria import USUAL, Settings, adjusted
from treebank.models import Project
from treebank.syntax.errors import InputError


def check_settings(settings: Settings) -> None:
    try:
        adjusted(USUAL, settings)
    except InputError as error:
        raise ValidationError(error.cause) from error


class Preset(models.Model):
    """Method 1's settings for one audience or level."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="presets", db_index=False)
    name = models.CharField(max_length=60)
    settings = models.JSONField(validators=[check_settings])

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="preset_once")]


class StoredSheet(models.Model):
    """Some trees, ready to rank. It never changes, and can be made again."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    rules = models.CharField(max_length=64)  # a digest of those that it was made by
    content = models.BinaryField()
