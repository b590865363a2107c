import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import crowd.models
import treebank.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("treebank", "0001_tables"),
    ]

    operations = [
        migrations.CreateModel(
            name="Study",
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
                        choices=[("fluency", "Fluency corrections"), ("rating", "Blind rating")],
                        max_length=10,
                    ),
                ),
                (
                    "name",
                    models.CharField(help_text="Participants see it as the title.", max_length=100),
                ),
                (
                    "token",
                    models.CharField(default=crowd.models.new_secret, max_length=32, unique=True),
                ),
                (
                    "is_open",
                    models.BooleanField(default=False, verbose_name="Open to participants"),
                ),
                ("instructions", models.TextField(max_length=20000)),
                (
                    "consent",
                    models.TextField(
                        help_text="Nobody begins without agreeing to it.",
                        max_length=20000,
                        verbose_name="Consent text",
                    ),
                ),
                (
                    "items_each",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Leave it empty to give everyone all of them.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                        verbose_name="Items for each participant",
                    ),
                ),
                (
                    "judgements_wanted",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="Judgements for each item",
                    ),
                ),
                (
                    "skips_each",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Leave it empty for no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                        verbose_name="Skips for each participant",
                    ),
                ),
                (
                    "set_aside_after",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="An item that this many people have skipped goes out no more.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="Skips that set an item aside",
                    ),
                ),
                (
                    "lease_minutes",
                    models.PositiveSmallIntegerField(
                        default=10,
                        help_text="An item that is not answered in this time goes back to the pool.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10080),
                        ],
                        verbose_name="Lease, in minutes",
                    ),
                ),
                (
                    "qualifying",
                    models.BooleanField(
                        default=False,
                        help_text="Each allows a second attempt. Otherwise they are hidden among the other items.",
                        verbose_name="Test items come first and must be passed",
                    ),
                ),
                (
                    "prolific_code",
                    models.CharField(
                        blank=True,
                        help_text="Leave it empty for a plain link, which gives each person a code of their own.",
                        max_length=40,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Za-z0-9]+\\Z", "Give the code alone, such as C1A2B3D4."
                            )
                        ],
                        verbose_name="Prolific completion code",
                    ),
                ),
                ("balance_by", models.CharField(blank=True, max_length=100)),
                ("groups", models.JSONField(blank=True, default=list)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="crowd_studies",
                        to="treebank.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "secret",
                    models.CharField(default=crowd.models.new_secret, max_length=32, unique=True),
                ),
                ("code", models.CharField(default=crowd.models.new_code, max_length=8)),
                ("group", models.CharField(blank=True, max_length=200)),
                ("prolific_pid", models.CharField(blank=True, max_length=64)),
                ("prolific_study", models.CharField(blank=True, max_length=64)),
                ("prolific_session", models.CharField(blank=True, max_length=64)),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("consented", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished", models.DateTimeField(null=True)),
                ("screened_out", models.BooleanField(default=False)),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participants",
                        to="crowd.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("level", models.TextField(blank=True)),
                ("lot", models.FloatField(default=treebank.models.draw)),
                ("taken", models.PositiveIntegerField(default=0)),
                ("skips", models.PositiveIntegerField(default=0)),
                ("tokens", models.JSONField(default=list)),
                ("prompt", models.TextField(blank=True)),
                ("before", models.TextField(blank=True)),
                ("after", models.TextField(blank=True)),
                ("accepted", models.JSONField(default=list)),
                ("keyword", models.TextField(blank=True)),
                ("start", models.PositiveIntegerField(default=0)),
                ("end", models.PositiveIntegerField(default=0)),
                ("ranks", models.JSONField(default=dict)),
                (
                    "sentence",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="crowd_items",
                        to="treebank.sentence",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="crowd.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Judgement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("held", "Held"),
                            ("lapsed", "Lapsed"),
                            ("skipped", "Skipped"),
                            ("answered", "Answered"),
                        ],
                        default="held",
                        max_length=10,
                    ),
                ),
                ("shown", models.DateTimeField(default=django.utils.timezone.now)),
                ("lease_until", models.DateTimeField(db_index=True, null=True)),
                ("seconds", models.FloatField(null=True)),
                ("counted", models.BooleanField(default=False)),
                ("text", models.TextField(blank=True)),
                (
                    "confidence",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Not sure"), (2, "Quite sure"), (3, "Very sure")], null=True
                    ),
                ),
                ("first_try", models.TextField(blank=True)),
                ("passed", models.BooleanField(null=True)),
                ("edits", models.PositiveIntegerField(null=True)),
                (
                    "words",
                    models.PositiveIntegerField(
                        null=True, validators=[django.core.validators.MinValueValidator(1)]
                    ),
                ),
                ("ttr_before", models.FloatField(null=True)),
                ("ttr_after", models.FloatField(null=True)),
                (
                    "rating",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("acceptable", "Acceptable"),
                            ("doubtful", "Doubtful"),
                            ("unacceptable", "Unacceptable"),
                        ],
                        max_length=12,
                    ),
                ),
                ("comment", models.TextField(blank=True)),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="judgements",
                        to="crowd.item",
                    ),
                ),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="judgements",
                        to="crowd.participant",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("participant", "item"), name="item_once")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(
                fields=("study", "number"), name="participant_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(
                condition=models.Q(("prolific_pid", ""), _negated=True),
                fields=("study", "prolific_pid"),
                name="participant_once",
            ),
        ),
    ]
