"""Who may reach what. A study's link and a participant's address are the only keys of outsiders,
and each look-up by one counts towards a rate limit."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from crowd import limits
from crowd.models import Participant, Study
from treebank import access
from treebank.models import Member


def led_study(user: access.Visitor, project_id: int, study_id: int) -> tuple[Member, Study]:
    lead = access.lead(user, project_id)
    return lead, get_object_or_404(lead.project.crowd_studies, pk=study_id)


def linked_study(request: HttpRequest, link: str) -> Study:
    limits.check_size(request)
    limits.count(limits.VISITS, _address(request))
    # A project without members is being deleted.
    return get_object_or_404(Study.objects.exclude(project__members=None), token=link)


def count_arrival(request: HttpRequest, study: Study) -> None:
    limits.count(limits.ARRIVALS, _address(request), study.token)


def participant(request: HttpRequest, link: str, secret: str) -> Participant:
    limits.check_size(request)
    people = Participant.objects.select_related("study__project")
    found = people.filter(secret=secret, study__token=link).first()
    if not (found and found.study.project.members.exists()):
        limits.count(limits.VISITS, _address(request))
        raise Http404("There is no such participant.")
    limits.count(limits.STEPS, found.study_id, found.number)
    return found


def _address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR"))
