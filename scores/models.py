from django.db import models

from treebank.models import Project, Sentence, User


class Tally(models.Model):
    """Counts for one sentence. They follow from the submissions, and can be made again."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="+")

    class Meta:
        abstract = True


class PairScore(Tally):
    class Measure(models.TextChoices):
        BRACKETS = "brackets"
        MARKS = "marks"
        REFERENCE_START = "reference_start"  # the starting parse against the annotator's own tree
        OTHER_START = "other_start"

    reference = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    other = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    measure = models.CharField(max_length=20, choices=Measure)
    matched = models.PositiveIntegerField()
    gold = models.PositiveIntegerField()
    test = models.PositiveIntegerField()


class GoldScore(Tally):
    """One model's parses of the original and of the corrected tokens, each against gold."""

    class Start(models.TextChoices):
        ORIGINAL = "original", "this model on the original"
        CORRECTED = "corrected", "this model on the correction"
        OTHER = "other", "another source"

    parser = models.CharField(max_length=200)
    start = models.CharField(max_length=20, choices=Start)
    tokens = models.PositiveIntegerField()
    changed = models.BooleanField()  # the corrected tokens differ from the original ones
    empty = models.BooleanField()  # every token is extraneous, so there is nothing to pair
    seen = models.BooleanField()  # the model was trained on this sentence, so it does not count
    original_matched = models.PositiveIntegerField()
    original_gold = models.PositiveIntegerField()
    original_test = models.PositiveIntegerField()
    corrected_matched = models.PositiveIntegerField()
    corrected_gold = models.PositiveIntegerField()
    corrected_test = models.PositiveIntegerField()


class SuffixCount(Tally):
    """How often a suffix occurs in a sentence's gold tree."""

    suffix = models.CharField(max_length=1)
    count = models.PositiveIntegerField()
    tokens = models.PositiveIntegerField()
