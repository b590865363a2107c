from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib.auth.forms import UserCreationForm

from treebank.models import Member, Project, User
from treebank.syntax.errors import InputError


@contextmanager
def errors_to(form: forms.BaseForm) -> Iterator[None]:
    """Show a service's refusal on the form, which keeps what was typed."""
    try:
        yield
    except InputError as error:
        form.add_error(None, error.sentence)


class FirstAccountForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]


class ProjectForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Project
        fields = ["name", "language", "overlap_size"]


class SettingsForm(ProjectForm):
    class Meta(ProjectForm.Meta):
        fields = ["name", "overlap_size"]


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Member.Role.choices)
    duty = forms.ChoiceField(choices=Member.Duty.choices, label="Annotates as")


class MemberForm(RoleForm):
    field_order = ["username"]
    username = forms.CharField(
        max_length=150, help_text="For a new name you get a link at which they choose a password."
    )
