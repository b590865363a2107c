from django.db import models

from annotation.models import Revision
from treebank.models import Project, Sentence, User


class Segment(models.Model):
    """Some revisions' trees, ready to search. It never changes, and can be made again."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    entries = models.BinaryField()  # for each tree: its revision, its sentence, and which views
    forest = models.BinaryField()


class Report(models.Model):
    """A project's latest consistency report."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64)  # of the revisions that it was made from
    findings = models.JSONField()


class Fix(models.Model):
    """One operation over the hits of one search, as they were when it was previewed."""

    class State(models.TextChoices):
        PREVIEW = "preview"
        APPLYING = "applying"
        APPLIED = "applied"
        UNDOING = "undoing"
        UNDONE = "undone"

    project = models.ForeignKey(Project, models.CASCADE, related_name="fixes")
    author = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    annotator = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # null: gold
    pattern = models.TextField()
    operation = models.JSONField()
    summary = models.TextField()  # the operation and its scope, in words
    hits = models.BinaryField()  # for each: its revision, its sentence, its node and another node
    hit_count = models.PositiveIntegerField()
    unticked = models.JSONField(default=list)  # places in `hits`
    state = models.CharField(max_length=10, choices=State, default=State.PREVIEW)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    @property
    def whose(self) -> str:
        return self.annotator.username if self.annotator else ""

    @property
    def ticked_count(self) -> int:
        return self.hit_count - len(self.unticked)


class Change(models.Model):
    """What a fix, and then its undoing, did to one sentence."""

    class Outcome(models.TextChoices):
        CHANGED = "changed", "changed"
        SKIPPED = "skipped", "left as it was"
        UNDONE = "undone", "restored"
        KEPT = "kept", "not restored"

    fix = models.ForeignKey(Fix, models.CASCADE, related_name="changes", db_index=False)
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="+")
    before = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    after = models.ForeignKey(Revision, models.CASCADE, null=True, related_name="+")
    outcome = models.CharField(max_length=10, choices=Outcome)
    reason = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fix", "sentence"], name="one_change")]
        indexes = [models.Index(fields=["fix", "outcome", "sentence"])]
