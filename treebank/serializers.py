from rest_framework import serializers

from jobs.models import Job
from jobs.queue import ACTIONS
from treebank import accounts
from treebank.models import Document, Member, Project


class ProjectSerializer(serializers.ModelSerializer[Project]):
    class Meta:
        model = Project
        fields = ["id", "name", "language", "overlap_size", "is_demo", "created"]
        read_only_fields = ["is_demo"]


class ProjectChangeSerializer(ProjectSerializer):
    class Meta(ProjectSerializer.Meta):
        read_only_fields = ["is_demo", "language"]


class RoleSerializer(serializers.Serializer[Member]):
    role = serializers.ChoiceField(Member.Role.choices, required=False)
    duty = serializers.ChoiceField(Member.Duty.choices)


class MemberSerializer(RoleSerializer):
    id = serializers.IntegerField(read_only=True)
    username = serializers.CharField(source="user.username", max_length=150)
    invitation = serializers.SerializerMethodField()

    def get_invitation(self, member: Member) -> str | None:
        return accounts.invitation_link(member, self.context["request"])


class NewDocumentsSerializer(serializers.Serializer[Document]):
    name = serializers.CharField(max_length=200, default="", allow_blank=True)
    text = serializers.CharField(default="", allow_blank=True, trim_whitespace=False)
    file = serializers.ListField(
        source="uploads", child=serializers.FileField(allow_empty_file=True), default=list
    )
    metadata = serializers.JSONField(default=dict)

    def validate_metadata(self, metadata: object) -> dict[str, str]:
        key, value = serializers.CharField(max_length=100), serializers.CharField(allow_blank=True)
        checked = serializers.DictField(child=value).run_validation(metadata)
        return {key.run_validation(name): text for name, text in checked.items()}


class DocumentSerializer(serializers.ModelSerializer[Document]):
    class Meta:
        model = Document
        fields = ["id", "name", "metadata", "sentence_count", "created"]


class JobSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = ["id", "kind", "subject", "title", "state", "done", "total", "error", "created"]


class JobActionSerializer(serializers.Serializer[Job]):
    action = serializers.ChoiceField(list(ACTIONS))
