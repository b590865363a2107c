import django.contrib.auth.models
import django.contrib.auth.validators
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import treebank.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Document",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("digest", models.CharField(max_length=64)),
                ("metadata", models.JSONField(default=dict)),
                ("sentence_count", models.PositiveIntegerField(null=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("deleting", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Project",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "language",
                    models.CharField(
                        choices=[("en", "English"), ("fr", "French"), ("und", "Another language")],
                        default="en",
                        max_length=10,
                    ),
                ),
                ("scheme_data", models.JSONField()),
                ("guidelines", models.TextField(blank=True)),
                ("metadata_keys", models.JSONField(default=list)),
                (
                    "workflow",
                    models.CharField(
                        choices=[
                            ("primary", "A primary annotator and secondaries"),
                            ("queue", "A shared queue"),
                        ],
                        default="primary",
                        max_length=10,
                    ),
                ),
                (
                    "order",
                    models.CharField(
                        choices=[
                            ("document", "As they stand in the texts"),
                            ("random", "At random"),
                            ("unsure", "Those that the parser is least sure of first"),
                        ],
                        default="document",
                        max_length=10,
                        verbose_name="Order of sentences",
                    ),
                ),
                (
                    "overlap_size",
                    models.PositiveIntegerField(
                        default=100,
                        help_text="How many sentences, drawn at random, the secondary annotators also annotate.",
                        verbose_name="Overlap",
                    ),
                ),
                (
                    "overlap_share",
                    models.PositiveSmallIntegerField(
                        default=10,
                        help_text="The share of the queue, drawn at random, that goes to more than one person.",
                        validators=[django.core.validators.MaxValueValidator(100)],
                        verbose_name="Overlap, in percent",
                    ),
                ),
                (
                    "overlap_copies",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Annotators for each overlap sentence",
                    ),
                ),
                (
                    "lease_minutes",
                    models.PositiveSmallIntegerField(
                        default=120,
                        help_text="A sentence that lies untouched this long goes back to the queue.",
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="Lease, in minutes",
                    ),
                ),
                ("is_demo", models.BooleanField(default=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="DocumentText",
            fields=[
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="body",
                        serialize=False,
                        to="treebank.document",
                    ),
                ),
                ("text", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="document",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="documents",
                to="treebank.project",
            ),
        ),
        migrations.CreateModel(
            name="Sentence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("start", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("offsets", models.JSONField()),
                ("metadata", models.JSONField(default=dict)),
                ("lot", models.FloatField(default=treebank.models.draw)),
                ("shuffle", models.FloatField(default=treebank.models.draw)),
                ("sureness", models.FloatField(null=True)),
                ("in_overlap", models.BooleanField(default=False)),
                ("overlap_fixed", models.BooleanField(default=False)),
                ("taken", models.PositiveSmallIntegerField(default=0)),
                ("retired", models.BooleanField(default=False)),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sentences",
                        to="treebank.document",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sentences",
                        to="treebank.project",
                    ),
                ),
            ],
            options={
                "ordering": ["document_id", "number"],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("annotator", "Annotator"),
                            ("adjudicator", "Adjudicator"),
                            ("viewer", "Viewer"),
                            ("lead", "Lead"),
                        ],
                        default="annotator",
                        max_length=20,
                    ),
                ),
                (
                    "duty",
                    models.CharField(
                        choices=[
                            ("primary", "Primary: every sentence"),
                            ("secondary", "Secondary: the overlap"),
                            ("shared", "From the shared queue"),
                            ("none", "Does not annotate"),
                        ],
                        default="none",
                        max_length=20,
                    ),
                ),
                ("cap", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="treebank.project",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("project", "user"), name="one_membership"),
                    models.UniqueConstraint(
                        condition=models.Q(("duty", "primary")),
                        fields=("project",),
                        name="one_primary",
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="document",
            constraint=models.UniqueConstraint(fields=("project", "digest"), name="text_once"),
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                fields=["project", "retired", "in_overlap", "taken"],
                name="treebank_se_project_ec75e0_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                fields=["project", "shuffle"], name="treebank_se_project_650df6_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                fields=["project", "sureness"], name="treebank_se_project_45b330_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                fields=["project", "document", "number"], name="treebank_se_project_f93369_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                fields=["project", "in_overlap", "document", "number"],
                name="treebank_se_project_6a3f26_idx",
            ),
        ),
        migrations.AddConstraint(
            model_name="sentence",
            constraint=models.UniqueConstraint(
                condition=models.Q(("retired", False)),
                fields=("document", "number"),
                name="sentence_once",
            ),
        ),
    ]
