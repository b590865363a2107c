import django.db.models.deletion
from django.db import migrations, models

import treebank.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("treebank", "0001_tables"),
    ]

    operations = [
        migrations.CreateModel(
            name="ParserModel",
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
                            ("shipped", "Shipped"),
                            ("named", "Named"),
                            ("tuned", "Tuned"),
                            ("trained", "Trained"),
                        ],
                        max_length=10,
                    ),
                ),
                ("title", models.CharField(max_length=300)),
                ("source", models.CharField(blank=True, max_length=500)),
                ("folder", models.CharField(blank=True, max_length=100)),
                ("ready", models.BooleanField(default=False)),
                ("comparison", models.JSONField(null=True)),
                ("activated", models.DateTimeField(null=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "base",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="parsing.parsermodel",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parsers",
                        to="treebank.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TrainingFile",
            fields=[
                (
                    "model",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="file",
                        serialize=False,
                        to="parsing.parsermodel",
                    ),
                ),
                ("text", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Parse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("parser", models.CharField(max_length=200)),
                ("tree", treebank.fields.TreeField()),
                ("corrected_text", models.TextField(null=True)),
                (
                    "sentence",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parses",
                        to="treebank.sentence",
                    ),
                ),
                (
                    "model",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="parsing.parsermodel",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="parsermodel",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "shipped")), fields=("project",), name="one_shipped"
            ),
        ),
        migrations.AddConstraint(
            model_name="parse",
            constraint=models.UniqueConstraint(fields=("sentence", "model"), name="parse_once"),
        ),
    ]
