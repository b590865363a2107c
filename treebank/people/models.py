from django.db import models

from treebank.models import Project, User


class Token(models.Model):
    """An API token, with the fields that Knox reads. The token itself is not stored."""

    user = models.ForeignKey(User, models.CASCADE, related_name="auth_token_set")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=128, unique=True)
    token_key = models.CharField(max_length=25, db_index=True)  # its first few characters
    created = models.DateTimeField(auto_now_add=True)
    expiry = models.DateTimeField(null=True, blank=True)
    last_used = models.DateField(null=True)

    token = ""  # only on one that has just been made


class Identity(models.Model):
    """Who an account is at an OpenID Connect provider. No name or address ever stands for this."""

    user = models.ForeignKey(User, models.CASCADE, related_name="identities")
    issuer = models.CharField(max_length=500)
    subject = models.CharField(max_length=255)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_identity")]


class Recovery(models.Model):
    """What decides how an account gets a new password."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="recovery")
    invited_to = models.ForeignKey(Project, models.SET_NULL, null=True, related_name="+")
    mailed = models.DateTimeField(null=True)  # when it was last sent a link
