"""What the page and the API take and give."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from analysis.examples.engine.criteria import SETTINGS
from analysis.examples.engine.ranking import MAX_SET_SIZE, METHODS, SET_SIZE
from analysis.examples.presets import MAX_NAME


class ExampleSettingsSerializer(serializers.Serializer[Any]):
    """Method 1's weights, in points, and its limits."""

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {
            name: serializers.IntegerField(
                min_value=one.least, max_value=one.most, required=False, help_text=one.help
            )
            for name, one in SETTINGS.items()
        }


class ExampleQuerySerializer(ExampleSettingsSerializer):
    word = serializers.CharField(help_text="A word or a lemma, or a few in a row.")
    pos = serializers.CharField(default="", allow_blank=True, help_text="A tag or a word class.")
    method = serializers.IntegerField(default=1, min_value=1, max_value=len(METHODS))
    size = serializers.IntegerField(
        default=SET_SIZE, min_value=1, max_value=MAX_SET_SIZE, help_text="Of method 2’s set."
    )
    preset = serializers.CharField(default="", allow_blank=True, help_text="Its name.")


class ExampleSerializer(serializers.Serializer[Any]):
    sentence = serializers.IntegerField()
    document = serializers.CharField()
    text = serializers.CharField()
    start = serializers.IntegerField(help_text="The keyword’s first character in `text`.")
    end = serializers.IntegerField()
    original = serializers.CharField(allow_null=True, help_text="If `text` is a correction.")
    gold = serializers.BooleanField(help_text="If not, it was judged by the parser’s tree.")
    score = serializers.FloatField(allow_null=True, help_text="Method 1: 100 less the deductions.")
    deductions = serializers.DictField(child=serializers.FloatField(), allow_null=True)
    share = serializers.FloatField(
        allow_null=True, help_text="Method 2: the share of the uses that are nearest to this one."
    )


class RankingSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    found = serializers.IntegerField(help_text="How many different sentences have the word.")
    waiting = serializers.IntegerField(help_text="Sentences left out until a job has read them.")
    settings = ExampleSettingsSerializer()
    results = ExampleSerializer(many=True)


class PresetNameSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=MAX_NAME)


class PresetSerializer(PresetNameSerializer):
    id = serializers.IntegerField(read_only=True, allow_null=True, help_text="Null if it ships.")
    settings = ExampleSettingsSerializer()

    def validate(self, attrs: Mapping[str, Any]) -> Mapping[str, Any]:
        if unknown := self.initial_data.get("settings", {}).keys() - SETTINGS.keys():
            raise serializers.ValidationError({"settings": f"“{min(unknown)}” is no setting."})
        return attrs
