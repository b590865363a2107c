from pathlib import Path

from django.db import models

from treebank.models import Document, Project, User
from treebank.projects import folder_of


class Import(models.Model):
    """Files on their way into a project. Until they are stored, they wait in `folder`."""

    class State(models.TextChoices):
        CHECKING = "checking"
        CHECKED = "checked", "waiting for you"
        STORING = "storing"
        DONE = "done"

    project = models.ForeignKey(Project, models.CASCADE, related_name="imports")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    files = models.JSONField()  # their names; each is kept under its place in this list
    corrected_file = models.TextField(blank=True)
    is_archive = models.BooleanField(default=False)
    options = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.CHECKING)
    round = models.PositiveIntegerField(default=0)  # goes up with each new check
    preview = models.JSONField(null=True)
    staged = models.CharField(max_length=40, blank=True)  # the file of checked records
    cursor = models.BigIntegerField(default=0)  # how many of its bytes are stored
    stored = models.PositiveIntegerField(default=0)  # sentences
    document = models.ForeignKey(Document, models.SET_NULL, null=True, related_name="+")  # in hand
    annotator = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    @property
    def folder(self) -> Path:
        return folder_of(self.project_id) / "imports" / str(self.pk)

    @property
    def title(self) -> str:
        more = len(self.files) - 1
        return f"{self.files[0][:150]} and {more} more" if more else str(self.files[0][:150])


class Fault(models.Model):
    """Something in an import's files that is left out of the project."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="faults")
    file = models.TextField()
    line = models.PositiveIntegerField(null=True)
    cause = models.TextField()
    whole_file = models.BooleanField(default=False)  # nothing is taken from this file

    class Meta:
        ordering = ["id"]
