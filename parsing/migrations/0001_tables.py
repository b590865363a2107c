from django.db import migrations, models

import treebank.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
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
            ],
        ),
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
            ],
        ),
    ]
