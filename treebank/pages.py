"""Pages for projects, their texts and their teams."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from jobs import queue
from treebank import access, accounts, documents, projects
from treebank.forms import MemberForm, ProjectForm, RoleForm, SettingsForm, errors_to
from treebank.models import Member
from treebank.syntax.errors import InputError


def home(request: HttpRequest) -> HttpResponse:
    memberships = access.memberships(request.user).order_by("-project_id")
    return render(request, "treebank/home.html", {"memberships": memberships})


def new_project(request: HttpRequest) -> HttpResponse:
    founder = access.founder(request.user)
    form = ProjectForm(request.POST or None)
    if form.is_valid():
        return redirect("team", projects.create_project(lead=founder, **form.cleaned_data).pk)
    return render(
        request, "form.html", {"form": form, "title": "New project", "action": "Create project"}
    )


def project_settings(request: HttpRequest, project_id: int) -> HttpResponse:
    lead = access.lead(request.user, project_id)
    form = SettingsForm(request.POST or None, initial=vars(lead.project))
    if form.is_valid():
        projects.change_project(lead.project, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("settings", project_id)
    return render(
        request, "form.html", {"member": lead, "form": form, "title": "Settings", "action": "Save"}
    )


def delete_text(request: HttpRequest, project_id: int, document_id: int) -> HttpResponse:
    lead = access.lead(request.user, project_id)
    document = get_object_or_404(lead.project.documents, pk=document_id)
    if request.method != "POST":
        context = {
            "member": lead,
            "title": f"Delete “{document.name}”?",
            "lede": "Its sentences and parses go with it. An annotated text cannot be deleted.",
            "action": "Delete",
        }
        return render(request, "form.html", context)
    try:
        documents.delete_document(document)
    except InputError as error:
        messages.error(request, error.sentence)
    return redirect("texts", project_id)


@require_POST
def steer_job(request: HttpRequest, project_id: int, job_id: int) -> HttpResponse:
    job = get_object_or_404(access.jobs(access.lead(request.user, project_id)), pk=job_id)
    if act := queue.ACTIONS.get(request.POST.get("action", "")):
        act(job)
    return redirect("parser" if job.heavy else "texts", project_id)


def team(request: HttpRequest, project_id: int) -> HttpResponse:
    lead = access.lead(request.user, project_id)
    project = lead.project
    duty = Member.Duty.SECONDARY if project.primary_id else Member.Duty.PRIMARY
    form = MemberForm(request.POST or None, initial={"duty": duty})
    if form.is_valid():
        with errors_to(form):
            projects.add_member(project, **form.cleaned_data)
            return redirect("team", project_id)
    rows = [
        (member, accounts.invitation_link(member, request))
        for member in project.members.select_related("user").order_by("id")
    ]
    context = {
        "member": lead,
        "form": form,
        "rows": rows,
        "roles": Member.Role.choices,
        "duties": Member.Duty.choices,
    }
    return render(request, "treebank/team.html", context)


@require_POST
def change_member(request: HttpRequest, project_id: int, member_id: int) -> HttpResponse:
    lead = access.lead(request.user, project_id)
    member = get_object_or_404(lead.project.members, pk=member_id)
    form = RoleForm(request.POST)
    try:
        if "remove" in request.POST:
            projects.remove_member(member)
            messages.success(request, f"{member.user} has left the project. Their work stays.")
        elif form.is_valid():
            projects.change_member(member, **form.cleaned_data)
            messages.success(request, "Saved.")
    except InputError as error:
        messages.error(request, error.sentence)
    still_leads = lead.project.members.filter(pk=lead.pk, role=Member.Role.LEAD).exists()
    return redirect("team", project_id) if still_leads else redirect("home")
