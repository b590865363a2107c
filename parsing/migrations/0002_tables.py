import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("parsing", "0001_tables"),
        ("treebank", "0001_tables"),
    ]

    operations = [
        migrations.AddField(
            model_name="parse",
            name="sentence",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="parses",
                to="treebank.sentence",
            ),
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
        migrations.AddField(
            model_name="parsermodel",
            name="base",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="parsing.parsermodel",
            ),
        ),
        migrations.AddField(
            model_name="parsermodel",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="parsers",
                to="treebank.project",
            ),
        ),
        migrations.AddField(
            model_name="parse",
            name="model",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="parsing.parsermodel",
            ),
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
