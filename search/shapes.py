"""What search and fixes take and give. The pages read their forms through these too."""

from typing import Any

from rest_framework import serializers as s

from search import applying
from search.models import Change, Fix
from search.searching import Query
from treebank.serializers import TreeField
from treebank.syntax.marks import VIEWS
from treebank.syntax.query.parser import MAX_LENGTH
from treebank.syntax.query.surgery import ACTIONS, PLACES, Operation

SYNTAXES = {"tregex": "Tregex pattern", "words": "Words"}


def _optional(help_text: str) -> s.CharField:
    return s.CharField(default="", allow_blank=True, max_length=1000, help_text=help_text)


def _numbers(**options: Any) -> s.ListField:
    return s.ListField(child=s.IntegerField(), **options)


class SearchSerializer(s.Serializer[Any]):
    pattern = s.CharField(max_length=MAX_LENGTH)
    syntax = s.ChoiceField(list(SYNTAXES), default="tregex")
    whose = _optional("A username, or nothing for gold.")
    view = s.ChoiceField(VIEWS, default="marked")
    key = _optional("Only sentences that have `value` for this metadata key.")
    value = s.CharField(default="", allow_blank=True, trim_whitespace=False)
    sentences = s.RegexField(
        r"^[0-9]{1,18}(,[0-9]{1,18}){0,499}$",
        default="",
        allow_blank=True,
        help_text="Only these sentences: up to 500 ids, with commas between.",
    )


class CountingSerializer(SearchSerializer):
    by = s.CharField(help_text="A metadata key, or `(document)`.")
    csv = s.BooleanField(default=False, help_text="All the rows, as a CSV file.")


class NewFixSerializer(SearchSerializer):
    whose = s.CharField(allow_blank=True, help_text="A username, or an empty string for gold.")
    action = s.ChoiceField(list(ACTIONS))
    node = _optional("The name of the node to change, or nothing for the match itself.")
    label = _optional("For `relabel` and `insert`.")  # type: ignore[assignment]
    other = _optional("The name of an inserted bracket's far end, or of a move's goal.")
    place = s.ChoiceField(list(PLACES), default="", allow_blank=True)
    replace_functions = s.BooleanField(default=False, help_text="Drop the old function tags.")


def query_of(fields: dict[str, Any]) -> Query:
    sentences = [int(pk) for pk in fields["sentences"].split(",") if pk]
    names = "pattern", "syntax", "whose", "view", "key", "value"
    return Query(**{name: fields[name] for name in names}, sentences=sentences)


def fix_of(fields: dict[str, Any]) -> tuple[Query, Operation, str, str]:
    """The arguments of `fixing.preview`."""
    keep = not fields["replace_functions"]
    operation = Operation(fields["action"], fields["label"], fields["place"], keep)
    other = fields["other"] if operation.action in ("insert", "move") else ""
    return query_of(fields), operation, fields["node"], other


class _OfSentence(s.Serializer[Any]):
    sentence = s.IntegerField(source="sentence.pk")
    document = s.CharField(source="sentence.document.name")
    text = s.CharField(source="sentence.text")


class HitSerializer(_OfSentence):
    tree = TreeField()
    node = s.IntegerField(help_text="Nodes are numbered in reading order, the root being 0.")
    names = s.DictField(child=s.IntegerField())
    address = s.CharField(allow_null=True, help_text="The page on which you can open it.")


class HitGroupSerializer(s.Serializer[Any]):
    value = s.CharField()
    hits = s.IntegerField()
    sentences_with_hits = s.IntegerField()
    sentences = s.IntegerField()
    tokens = s.IntegerField()
    per_thousand = s.FloatField(help_text="Hits in 1,000 tokens.")


class SelectionSerializer(s.Serializer[Any]):
    start = s.IntegerField(min_value=0)
    end = s.IntegerField(min_value=1)


class PrecedentSerializer(s.Serializer[Any]):
    brackets = s.CharField()
    count = s.IntegerField()
    example = s.CharField()


class PrecedentsSerializer(s.Serializer[Any]):
    results = PrecedentSerializer(many=True)


class FindingSerializer(s.Serializer[Any]):
    words = s.ListField(child=s.CharField())
    is_tag = s.BooleanField()
    odd = s.ListField(child=s.CharField(), help_text="A tag, or phrases from the outermost in.")
    usual = s.ListField(child=s.CharField())
    odd_count = s.IntegerField()
    usual_count = s.IntegerField()
    score = s.FloatField()
    sentences = _numbers()
    odd_pattern = s.CharField()
    usual_pattern = s.CharField()
    fix = s.DictField(child=s.CharField(), allow_null=True, help_text="To post to `fixes/`.")


class FindingsSerializer(s.Serializer[Any]):
    count = s.IntegerField()
    next = s.URLField(allow_null=True)
    previous = s.URLField(allow_null=True)
    is_current = s.BooleanField(help_text="False while a job makes the report again.")
    results = FindingSerializer(many=True)


class FixSerializer(s.ModelSerializer[Fix]):
    author = s.CharField(source="author.username")
    whose = s.CharField()
    ticked_count = s.IntegerField()
    state = s.CharField(help_text=", ".join(Fix.State.values))

    class Meta:
        model = Fix
        fields = "id author whose pattern summary state hit_count ticked_count created".split()


class FixDetailSerializer(FixSerializer):
    outcomes = s.SerializerMethodField()

    class Meta(FixSerializer.Meta):
        fields = [*FixSerializer.Meta.fields, "outcomes"]

    def get_outcomes(self, fix: Fix) -> dict[str, int]:
        return applying.outcomes(fix)


class TicksSerializer(s.Serializer[Any]):
    tick = _numbers(default=list)
    untick = _numbers(default=list)


class FixHitSerializer(_OfSentence):
    number = s.IntegerField()
    ticked = s.BooleanField()
    before = TreeField()
    after = TreeField(allow_null=True)
    problem = s.CharField(help_text="Why it would be left as it is.")


class FixChangeSerializer(_OfSentence):
    outcome = s.CharField(help_text=", ".join(Change.Outcome.values))
    reason = s.CharField()
