from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from jobs.models import Job
from jobs.queue import ACTIONS
from treebank import accounts
from treebank.formats.jsonl import from_data, to_data
from treebank.models import Document, Member, Project
from treebank.projects import SETTINGS
from treebank.syntax.tree import Tree


@extend_schema_field({"$ref": "#/components/schemas/Tree"})
class TreeField(serializers.Field[Tree, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Tree:
        return from_data(data)

    def to_representation(self, value: Tree) -> dict[str, Any]:
        return to_data(value)


@extend_schema_field({"type": "object", "additionalProperties": {"type": "string"}})
class MetadataField(serializers.JSONField):
    """Names with text values. In a form, it is given as JSON."""

    def to_internal_value(self, data: Any) -> dict[str, str]:
        key, value = serializers.CharField(max_length=100), serializers.CharField(allow_blank=True)
        checked = serializers.DictField(child=value).run_validation(super().to_internal_value(data))
        return {key.run_validation(name): text for name, text in checked.items()}


class ProjectSerializer(serializers.ModelSerializer[Project]):
    class Meta:
        model = Project
        fields = ["id", "language", *SETTINGS, "is_demo", "created"]
        read_only_fields = ["is_demo"]


class ProjectChangeSerializer(ProjectSerializer):
    class Meta(ProjectSerializer.Meta):
        read_only_fields = ["is_demo", "language"]


class OwnProjectSerializer(ProjectSerializer):
    role = serializers.SerializerMethodField()
    duty = serializers.SerializerMethodField()
    scheme = serializers.DictField(source="scheme_data")
    metadata_keys = serializers.ListField(child=serializers.CharField())

    class Meta(ProjectSerializer.Meta):
        fields = [*ProjectSerializer.Meta.fields, "role", "duty", "scheme", "metadata_keys"]

    def get_role(self, project: Project) -> str:
        return str(self.context["member"].role)

    def get_duty(self, project: Project) -> str:
        return str(self.context["member"].duty)


class RoleSerializer(serializers.Serializer[Member]):
    role = serializers.ChoiceField(Member.Role.choices, required=False)
    duty = serializers.ChoiceField(Member.Duty.choices, required=False)
    cap = serializers.IntegerField(min_value=0, max_value=2**30, required=False, allow_null=True)


class MemberSerializer(RoleSerializer):
    id = serializers.IntegerField(read_only=True)
    username = serializers.CharField(source="user.username", max_length=150)
    invitation = serializers.SerializerMethodField()

    def get_invitation(self, member: Member) -> str | None:
        return accounts.invitation_link(member, self.context["request"])


class DocumentSerializer(serializers.ModelSerializer[Document]):
    metadata = MetadataField()

    class Meta:
        model = Document
        fields = ["id", "name", "metadata", "sentence_count", "created"]
        read_only_fields = ["sentence_count"]


class DocumentTextSerializer(DocumentSerializer):
    text = serializers.CharField(source="body.text")

    class Meta(DocumentSerializer.Meta):
        fields = [*DocumentSerializer.Meta.fields, "text"]


class JobSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = ["id", "kind", "subject", "title", "state", "done", "total", "error", "created"]


class JobActionSerializer(serializers.Serializer[Job]):
    action = serializers.ChoiceField(list(ACTIONS))
