"""What the API's answers look like."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as fields

from analysis import results
from analysis.models import Row, Run
from jobs.models import Job
from treebank.serializers import JobSerializer, TreeField

Shape = fields.Serializer[Any]


class StudyOptionSerializer(Shape):
    value = fields.CharField(allow_blank=True)
    label = fields.CharField()  # type: ignore[assignment]


class StudySettingSerializer(Shape):
    name = fields.CharField()
    label = fields.CharField()  # type: ignore[assignment]
    help = fields.CharField(allow_blank=True)
    kind = fields.CharField(help_text="number, choice, lines or file")
    many = fields.BooleanField()  # type: ignore[assignment]
    options = StudyOptionSerializer(many=True)
    least = fields.IntegerField(allow_null=True)
    most = fields.IntegerField(allow_null=True)
    values = fields.ListField(child=fields.CharField(allow_blank=True), help_text="The default.")


class StudyFormSerializer(Shape):
    name = fields.CharField()
    title = fields.CharField()
    question = fields.CharField()
    unavailable = fields.CharField(allow_blank=True, help_text="What the server lacks for it.")
    settings = StudySettingSerializer(many=True)


class RunTableSerializer(Shape):
    key = fields.CharField()
    title = fields.CharField()
    note = fields.CharField(allow_blank=True)
    rows = fields.IntegerField()
    columns = fields.SerializerMethodField()

    def get_columns(self, head: results.Head) -> list[str]:
        return [column.title for column in head.columns]


class RunSerializer(fields.ModelSerializer[Run]):
    state = fields.ChoiceField(Job.State.choices)
    job = JobSerializer(allow_null=True)
    trees = fields.CharField(source="whose", allow_blank=True)
    settings = fields.DictField(child=fields.ListField(child=fields.CharField(allow_blank=True)))
    about = fields.SerializerMethodField()
    tables = fields.SerializerMethodField()

    class Meta:
        model = Run
        fields = "id study state job trees settings about created finished shortfall tables".split()

    def get_about(self, run: Run) -> dict[str, str]:
        return dict(run.about)

    @extend_schema_field(RunTableSerializer(many=True))
    def get_tables(self, run: Run) -> Any:
        return RunTableSerializer([*results.heads_of(run).values()], many=True).data


class RunCellSerializer(Shape):
    value = fields.JSONField(allow_null=True, help_text="A number or a text.")
    low = fields.FloatField(allow_null=True)
    high = fields.FloatField(allow_null=True)
    p = fields.FloatField(allow_null=True)
    selection = fields.IntegerField(allow_null=True, help_text="Its sentences have this number.")


class RunRowSerializer(Shape):
    cells = fields.SerializerMethodField()

    @extend_schema_field(RunCellSerializer(many=True))
    def get_cells(self, row: Row) -> list[dict[str, Any]]:
        return [cell._asdict() for cell in results.cells_of(row)]


class RunSentenceSerializer(Shape):
    id = fields.IntegerField()
    document = fields.CharField(source="document.name")
    text = fields.CharField()
    corrected_text = fields.CharField(allow_blank=True)
    tree = TreeField()
    automatic = fields.BooleanField()
