"""All of this follows from the submissions, and can be made again. See ledger.py."""

from django.db import models

from treebank.models import Project, Sentence


class Ledger(models.Model):
    """Whoever changes a project's counts locks this row first."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")


class Block(models.Model):
    """One series' facts about a range of sentences."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    series = models.CharField(max_length=20)
    number = models.BigIntegerField()
    size = models.PositiveIntegerField()  # in facts
    data = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "series", "number"], name="one_block")
        ]


class Total(models.Model):
    """What all blocks come to in one cell, such as the label NP or a pair of annotators."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    series = models.CharField(max_length=20)
    grouping = models.CharField(max_length=20)
    cell = models.TextField()
    size = models.PositiveIntegerField()  # in sentences
    data = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "series", "grouping", "cell"], name="one_total"
            )
        ]


class GoldScore(models.Model):
    """How far a gold sentence has got with corrected against original, which needs parsing."""

    sentence = models.OneToOneField(Sentence, models.CASCADE, primary_key=True, related_name="+")
    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    basis = models.CharField(max_length=100)  # stands for the gold tree, the model and the rules
    parser = models.CharField(max_length=200, blank=True)  # blank until it has been scored

    class Meta:
        indexes = [models.Index(fields=["project", "parser", "sentence"], name="gold_scores")]
