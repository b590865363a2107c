import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("scores", "0001_tables"),
        ("treebank", "0001_tables"),
    ]

    operations = [
        migrations.CreateModel(
            name="Ledger",
            fields=[
                (
                    "project",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="treebank.project",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="block",
            name="project",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="treebank.project",
            ),
        ),
        migrations.CreateModel(
            name="GoldScore",
            fields=[
                (
                    "sentence",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="treebank.sentence",
                    ),
                ),
                ("basis", models.CharField(max_length=100)),
                ("parser", models.CharField(blank=True, max_length=200)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="treebank.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Total",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("series", models.CharField(max_length=20)),
                ("grouping", models.CharField(max_length=20)),
                ("cell", models.TextField()),
                ("size", models.PositiveIntegerField()),
                ("data", models.BinaryField()),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="treebank.project",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="block",
            constraint=models.UniqueConstraint(
                fields=("project", "series", "number"), name="one_block"
            ),
        ),
        migrations.AddIndex(
            model_name="goldscore",
            index=models.Index(fields=["project", "parser", "sentence"], name="gold_scores"),
        ),
        migrations.AddConstraint(
            model_name="total",
            constraint=models.UniqueConstraint(
                fields=("project", "series", "grouping", "cell"), name="one_total"
            ),
        ),
    ]
