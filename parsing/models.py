from django.db import models

from treebank.fields import TreeField
from treebank.models import Sentence


class Parse(models.Model):
    """What one model made of a sentence's original tokens. It is never changed."""

    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="parses", db_index=False)
    parser = models.CharField(max_length=200)  # the model's name, which ends in its digest
    tree = TreeField()
    confidences = models.JSONField()  # percentages, for the tree's nodes in reading order

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sentence", "parser"], name="parse_once")]
