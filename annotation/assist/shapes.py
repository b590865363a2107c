"""What the editor asks, and what it is told."""

from typing import Any

from rest_framework import serializers as fields
from rest_framework.serializers import Serializer

from annotation.api.shapes import ProblemSerializer
from treebank.serializers import TreeField


class DraftSerializer(Serializer[Any]):
    tree = TreeField()
    corrected_text = fields.CharField(allow_blank=True, trim_whitespace=False)


class TypingSerializer(DraftSerializer):
    reparse = fields.BooleanField(default=False, help_text="Take the corrected text’s brackets.")


class HintSerializer(Serializer[Any]):
    start = fields.IntegerField(help_text="In code points of the corrected text.")
    end = fields.IntegerField()
    suffix = fields.ChoiceField([*"SCWIXD"], help_text="S or C, unless a suffix tagger is in use.")
    corrections = fields.ListField(child=fields.CharField())


class ProposalSerializer(Serializer[Any]):
    tree = TreeField()
    reparsed = fields.BooleanField(help_text="Whether the brackets were replaced.")
    hints = HintSerializer(many=True)


class ReadingSerializer(Serializer[Any]):
    brackets = fields.ListField(child=fields.ListField(), help_text="Each `[start, end, chain]`.")
    p = fields.FloatField()


class AdviceSerializer(Serializer[Any]):
    spans = fields.ListField(
        child=fields.ListField(), help_text="Each `[start, end, [[chain, p], …]]`, best first."
    )
    tags = fields.ListField(child=fields.ListField(), help_text="For each token, `[[tag, p], …]`.")
    readings = ReadingSerializer(many=True)
    hints = HintSerializer(many=True)
    problems = ProblemSerializer(many=True)
