from django.db import models
from knox.models import AbstractAuthToken

from treebank.models import Project, User


class Token(AbstractAuthToken):
    """An API token. Its digest is stored, and the few characters by which it is looked up."""

    digest = models.CharField(max_length=128, unique=True)
    name = models.CharField(max_length=100)
    last_used = models.DateField(null=True)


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
