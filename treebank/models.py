from functools import cached_property

from django.contrib.auth.models import AbstractUser
from django.db import models

from treebank.syntax.scheme import LANGUAGES, Scheme


class User(AbstractUser):
    """`is_staff` lets an account create projects. It opens no project by itself."""

    @property
    def is_invited(self) -> bool:
        """Made by a project's lead, and still without its owner."""
        return self.is_active and self.last_login is None and not self.has_usable_password()


class Project(models.Model):
    name = models.CharField(max_length=100)
    language = models.CharField(max_length=10, choices=LANGUAGES, default="en")
    scheme_data = models.JSONField()
    overlap_size = models.PositiveIntegerField(
        "Overlap",
        default=100,
        help_text="How many sentences, drawn at random, the secondary annotators also annotate.",
    )
    is_demo = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    @cached_property
    def scheme(self) -> Scheme:
        return Scheme(**self.scheme_data)

    @property
    def sentence_count(self) -> int:
        count: int = self.documents.aggregate(n=models.Sum("sentence_count", default=0))["n"]
        return count

    @property
    def primary_id(self) -> int | None:
        """The user who is the primary annotator."""
        return self.members.filter(duty=Member.Duty.PRIMARY).values_list("user", flat=True).first()


class Member(models.Model):
    class Role(models.TextChoices):
        ANNOTATOR = "annotator"
        LEAD = "lead"

    class Duty(models.TextChoices):
        PRIMARY = "primary", "Primary: every sentence"
        SECONDARY = "secondary", "Secondary: the overlap"
        NONE = "none", "Does not annotate"

    project = models.ForeignKey(Project, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role, default=Role.ANNOTATOR)
    duty = models.CharField(max_length=20, choices=Duty, default=Duty.NONE)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "user"], name="one_membership"),
            models.UniqueConstraint(
                fields=["project"], condition=models.Q(duty="primary"), name="one_primary"
            ),
        ]

    @property
    def is_lead(self) -> bool:
        return self.role == self.Role.LEAD

    @property
    def annotates(self) -> bool:
        return self.duty != self.Duty.NONE


class Document(models.Model):
    """A text as it was given. It is never changed."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="documents")
    name = models.CharField(max_length=200)
    digest = models.CharField(max_length=64)
    metadata = models.JSONField(default=dict)
    sentence_count = models.PositiveIntegerField(null=True)  # set when all of them are stored
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "digest"], name="text_once")]


class DocumentText(models.Model):
    """Kept apart, so that no query on documents drags megabytes along."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="body")
    text = models.TextField()


class Sentence(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="sentences", db_index=False)
    document = models.ForeignKey(Document, models.CASCADE, related_name="sentences", db_index=False)
    number = models.PositiveIntegerField()  # in its document, from 1
    start = models.PositiveIntegerField()  # where `text` stands in the document's
    text = models.TextField()
    offsets = models.JSONField()  # each token's start and end in `text`
    metadata = models.JSONField(default=dict)
    lot = models.FloatField()  # random: the lowest lots make up the overlap
    in_overlap = models.BooleanField(default=False)
    overlap_fixed = models.BooleanField(default=False)  # a secondary annotator has opened it

    class Meta:
        ordering = ["document_id", "number"]
        constraints = [models.UniqueConstraint(fields=["document", "number"], name="sentence_once")]
        indexes = [
            models.Index(fields=["project", "document", "number"]),
            models.Index(fields=["project", "in_overlap", "document", "number"]),
        ]

    @property
    def tokens(self) -> list[str]:
        return [self.text[start:end] for start, end in self.offsets]
