import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import treebank.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("treebank", "0001_tables"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Annotation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("new", "New"),
                            ("draft", "Draft"),
                            ("submitted", "Submitted"),
                            ("returned", "Sent back"),
                            ("skipped", "Skipped"),
                            ("expired", "Expired"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="new",
                        max_length=10,
                    ),
                ),
                ("flagged", models.BooleanField(default=False)),
                ("lease_until", models.DateTimeField(null=True)),
                ("seconds", models.FloatField(default=0)),
                ("actions", models.PositiveIntegerField(default=0)),
                ("dismissed", models.JSONField(default=list)),
                (
                    "annotator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="annotations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="annotations",
                        to="treebank.project",
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="annotations",
                        to="treebank.sentence",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Start",
            fields=[
                (
                    "annotation",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="annotation.annotation",
                    ),
                ),
                ("tree", treebank.fields.TreeField()),
                ("corrected_text", models.TextField()),
                ("parser", models.CharField(max_length=200)),
                ("corrected_tree", treebank.fields.TreeField(null=True)),
                ("corrected_parser", models.CharField(blank=True, max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("comment", "commented"),
                            ("flag", "flagged it"),
                            ("unflag", "cleared the flag"),
                            ("skip", "skipped it"),
                            ("return", "sent it back"),
                            ("reopen", "reopened it"),
                            ("reassign", "reassigned it"),
                        ],
                        max_length=10,
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "annotation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to="annotation.annotation",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("tree", treebank.fields.TreeField()),
                ("corrected_text", models.TextField(blank=True)),
                ("submitted", models.BooleanField()),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("edit", "Edited"),
                            ("restore", "Restored"),
                            ("import", "Imported"),
                            ("fix", "Bulk fix"),
                            ("recut", "Carried over to new tokens"),
                        ],
                        default="edit",
                        max_length=10,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "annotation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="annotation.annotation",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Gold",
            fields=[
                (
                    "sentence",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="gold",
                        serialize=False,
                        to="treebank.sentence",
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("primary", "the primary annotator’s"),
                            ("lone", "the only submission"),
                            ("agreed", "identical submissions"),
                            ("adjudicated", "adjudicated"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "review",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("disputed", "The annotators differ"),
                            ("changed", "An annotation changed after gold was settled"),
                        ],
                        max_length=10,
                    ),
                ),
                ("inputs", models.JSONField(default=list)),
                ("version", models.PositiveIntegerField(default=0)),
                ("scored", models.BooleanField(default=False)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="gold",
                        to="treebank.project",
                    ),
                ),
                (
                    "submission",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="annotation.revision",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="annotation",
            name="first_submission",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="annotation.revision",
            ),
        ),
        migrations.AddField(
            model_name="annotation",
            name="submission",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="annotation.revision",
            ),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(
                fields=("annotation", "number"), name="one_revision"
            ),
        ),
        migrations.AddIndex(
            model_name="gold",
            index=models.Index(
                fields=["project", "submission", "sentence"], name="annotation__project_7edc26_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="gold",
            index=models.Index(
                fields=["project", "review", "sentence"], name="annotation__project_019961_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="gold",
            index=models.Index(
                condition=models.Q(("scored", False)), fields=["project"], name="unscored"
            ),
        ),
        migrations.AddIndex(
            model_name="annotation",
            index=models.Index(
                fields=["project", "annotator", "submission", "sentence"],
                name="annotation__project_0e1f62_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="annotation",
            index=models.Index(
                fields=["project", "status", "annotator", "sentence"],
                name="annotation__project_80b0d2_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="annotation",
            index=models.Index(
                condition=models.Q(("flagged", True)), fields=["project"], name="flagged"
            ),
        ),
        migrations.AddConstraint(
            model_name="annotation",
            constraint=models.UniqueConstraint(
                fields=("sentence", "annotator"), name="one_annotation"
            ),
        ),
        migrations.AddConstraint(
            model_name="annotation",
            constraint=models.UniqueConstraint(
                condition=models.Q(("annotator", None)),
                fields=("sentence",),
                name="one_adjudication",
            ),
        ),
    ]
