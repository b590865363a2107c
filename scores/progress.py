"""How much is done, and how much is left to whom."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from django.db.models import Count, Q, QuerySet

from annotation.models import HOLDING, OPEN, Annotation, Status
from jobs.models import Job
from scores import forecast
from scores.reading import Filter, Reader
from scores.series import GOLD, WORK, Series
from treebank.models import Member, Sentence

_PASSED = (Status.SKIPPED, Status.WITHDRAWN)


class Plan(NamedTuple):
    sentences: int
    overlap: int
    left: int  # submissions
    room: dict[int, int]  # how many of them each annotator can take. In a queue, any may


_plans = WeakKeyDictionary[Reader, Plan]()  # a page asks twice


def summary(reader: Reader) -> dict[str, Any]:
    project, plan = reader.project, _plan(reader.undated)
    gold, work = _sums(reader, GOLD), _sums(reader, WORK)
    waiting = Job.objects.filter(scope=project.pk, brief=True, state__in=Job.OPEN)
    finish = forecast.finish(project, plan.left, plan.room, reader.people)
    if {one.duty for one in reader.team} == {
        Member.Duty.SECONDARY
    } and plan.overlap < plan.sentences:
        lacking = "There is no primary annotator, so only the overlap is counted."
        finish = finish._replace(basis=f"{lacking} {finish.basis}")
    return {
        "sentences": plan.sentences,
        "overlap": plan.overlap,
        "submitted": work["submitted"],
        "left": plan.left,
        "gold": gold["sentences"],
        "gold_tokens": gold["tokens"],
        "awaiting_scores": waiting.count(),
        "finish": finish._asdict(),
    }


def due_to_each(reader: Reader) -> dict[str, dict[str, float]]:
    """Rounded down, so that 100 percent means that nothing is left."""
    done = _done(reader.undated)
    return {
        str(person): {"left": left, "done": 100 * done[person] // total}
        for person, left in _plan(reader.undated).room.items()
        if (total := done[person] + left)
    }


def _sums(reader: Reader, series: Series) -> Counter[str]:
    whole = reader.samples(series, "all").get("all")
    return Counter(dict(zip(series.columns, map(int, whole.sums), strict=True)) if whole else {})


def _plan(reader: Reader) -> Plan:
    if reader not in _plans:
        _plans[reader] = (_queue if reader.project.has_queue else _duties)(reader, _done(reader))
    return _plans[reader]


def _done(reader: Reader) -> Counter[int]:
    people = reader.samples(WORK, "person").items()
    return Counter({int(cell): int(sample.sums[0]) for cell, sample in people})


def _duties(reader: Reader, done: Counter[int]) -> Plan:
    sentences, wanted = _sentences(reader), reader.wanted
    if wanted.document or wanted.key:
        sizes = Counter(dict(sentences.values_list("in_overlap").annotate(n=Count("pk"))))
        total, overlap = sizes.total(), sizes[True]
    else:
        total = reader.project.sentence_count
        overlap = sentences.filter(in_overlap__in=[True]).count()
    team = [one for one in reader.team if one.user_id in (reader.chosen or [one.user_id])]
    # Submissions are counted inside the overlap or outside it, whichever has fewer sentences.
    side = 2 * overlap < total
    there = Annotation.objects.filter(sentence__in=sentences.filter(in_overlap__in=[side]))
    found = Counter(dict(there.values_list("annotator").annotate(n=Count("submission"))))
    unfinished, room = _unfinished(reader), {}
    for member in team:
        person = member.user_id
        passed = [sum(unfinished[person, one, inside] for one in _PASSED) for inside in (0, 1)]
        if member.duty == Member.Duty.PRIMARY:
            left = total - done[person] - sum(passed)
        else:
            inside = found[person] if side else done[person] - found[person]
            handed = sum(unfinished[person, status, False] for status in OPEN)
            left = overlap - inside - passed[True] + handed
        room[person] = max(0, left)
    return Plan(total, overlap, sum(room.values()), room)


def _queue(reader: Reader, done: Counter[int]) -> Plan:
    copies = min(reader.project.overlap_copies, max(1, len(reader.team)))
    places = _sentences(reader).values_list("in_overlap", "taken").annotate(n=Count("pk"))
    total = overlap = free = untaken = 0
    for inside, taken, n in places:
        lacking = max(0, (copies if inside else 1) - taken)
        total, overlap = total + n, overlap + n * inside
        free, untaken = free + n * lacking, untaken + n * bool(lacking)
    for inside, taken, had in _passed_on(reader):  # nobody is given a sentence twice
        lacking = max(0, (copies if inside else 1) - taken)
        free -= max(0, lacking - (len(reader.team) - had))
    unfinished, room = _unfinished(reader), {}
    in_hand = Counter[int]()
    for (person, status, _), n in unfinished.items():
        in_hand[person] += n * (status in OPEN)
    everything = _done(Reader(reader.project, Filter()))  # which is what a cap counts
    for member in reader.team:
        person = member.user_id
        limits = [untaken + in_hand[person], total - done[person]]
        limits += (
            [] if member.cap is None else [max(in_hand[person], member.cap - everything[person])]
        )
        room[person] = max(0, min(limits))
    return Plan(total, overlap, free + in_hand.total(), room)


def _passed_on(reader: Reader) -> Iterable[tuple[bool, int, int]]:
    """For each sentence that someone skipped or lost, also how many of the team have had it."""
    passed = reader.project.annotations.filter(status__in=_PASSED).values("sentence")
    had = Q(
        annotations__annotator__in=[member.user_id for member in reader.team],
        annotations__status__in=(*HOLDING, *_PASSED),
    )
    found = _sentences(reader).filter(pk__in=passed).annotate(had=Count("annotations", filter=had))
    return found.values_list("in_overlap", "taken", "had")


def _sentences(reader: Reader) -> QuerySet[Sentence]:
    return reader.within(Sentence._base_manager.filter(project=reader.project))


def _unfinished(reader: Reader) -> Counter[tuple[int, str, int]]:
    """The annotations without a submission, by annotator, status and whether in the overlap."""
    rows: QuerySet[Annotation] = reader.project.annotations.filter(status__in=(*OPEN, *_PASSED))
    found = Annotation.objects.filter(pk__in=rows.values("pk"), submission=None)
    found = reader.within(found.filter(annotator__isnull=False), "sentence__")
    groups = found.values_list("annotator", "status", "sentence__in_overlap").annotate(
        n=Count("pk")
    )
    return Counter({(person, status, inside): n for person, status, inside, n in groups})
