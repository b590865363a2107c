"""Pages that say what would go with a text, a project or a member, and ask first."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation import deleting, work
from annotation.models import OPEN
from treebank import access, membership
from treebank.forms import errors_to
from treebank.models import Member


class NameForm(forms.Form):
    name = forms.CharField(label="Type its name to confirm")

    def __init__(self, data: Any, expected: str) -> None:
        super().__init__(data)
        self.expected = expected

    def clean_name(self) -> str:
        if self.cleaned_data["name"].split() != self.expected.split():
            raise forms.ValidationError(f"Its name is “{self.expected}”.")
        return self.expected


def text(request: HttpRequest, project_id: int, document_id: int) -> HttpResponse:
    lead = access.lead(request.user, project_id)
    document = get_object_or_404(lead.project.documents, pk=document_id)
    losses, data = deleting.losses(document), _posted(request)
    has_work = losses["saved annotations"] or losses.get("crowd answers")
    form = NameForm(data, document.name) if has_work else forms.Form(data)
    if form.is_valid():
        deleting.delete_document(document)
        return redirect("texts", project_id)
    return _ask(request, lead, form, title=f"Delete “{document.name}”?", losses=losses)


def project(request: HttpRequest, project_id: int) -> HttpResponse:
    lead = access.lead(request.user, project_id)
    name = lead.project.name
    form = NameForm(_posted(request), name)
    if form.is_valid():
        deleting.delete_project(lead.project)
        messages.success(request, f"“{name}” is deleted.")
        return redirect("home")
    return _ask(
        request, lead, form, title=f"Delete “{name}”?", losses=deleting.losses(lead.project)
    )


def member(request: HttpRequest, project_id: int, member_id: int) -> HttpResponse:
    lead = access.lead(request.user, project_id)
    leaving = get_object_or_404(lead.project.members, pk=member_id)
    form = forms.Form(_posted(request))
    if form.is_valid():
        with errors_to(form):
            membership.remove_member(leaving)
            messages.success(request, f"{leaving.user} has left the project. Their work stays.")
            return redirect("home") if member_id == lead.pk else redirect("team", project_id)
    theirs = work.own(leaving)
    kept = {
        "submitted annotations": theirs.exclude(submission=None).count(),
        "drafts": theirs.filter(status__in=OPEN, version__gt=0).count(),
    }
    return _ask(request, lead, form, title=f"Remove {leaving.user}?", leaving=leaving, kept=kept)


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _ask(request: HttpRequest, lead: Member, form: forms.Form, **context: Any) -> HttpResponse:
    return render(request, "annotation/delete.html", {"member": lead, "form": form, **context})
