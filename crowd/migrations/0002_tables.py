import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("crowd", "0001_tables"),
        ("treebank", "0001_tables"),
    ]

    operations = [
        migrations.AddField(
            model_name="item",
            name="sentence",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="crowd_items",
                to="treebank.sentence",
            ),
        ),
        migrations.AddField(
            model_name="judgement",
            name="item",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="judgements",
                to="crowd.item",
            ),
        ),
        migrations.AddField(
            model_name="judgement",
            name="participant",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="judgements",
                to="crowd.participant",
            ),
        ),
        migrations.AddField(
            model_name="study",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="crowd_studies",
                to="treebank.project",
            ),
        ),
        migrations.AddField(
            model_name="participant",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="participants",
                to="crowd.study",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="items", to="crowd.study"
            ),
        ),
        migrations.AddConstraint(
            model_name="judgement",
            constraint=models.UniqueConstraint(fields=("participant", "item"), name="item_once"),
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
