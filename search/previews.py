"""What each hit of a fix would do, before and after."""

from typing import NamedTuple

from annotation.blindness import hidden_from
from search.fixing import REVISION, SENTENCE, STALE, current_trees, fixed, hits_of, obstacles
from search.models import Fix
from search.searching import load
from treebank.models import Member, Sentence
from treebank.syntax.errors import InputError
from treebank.syntax.query.forest import numbered
from treebank.syntax.tree import Tree


class Preview(NamedTuple):
    """What one hit would do by itself. The highlights are places in each tree's `nodes()`."""

    number: int
    ticked: bool
    sentence: Sentence
    before: Tree
    before_highlight: list[int]
    after: Tree | None
    after_highlight: list[int]
    problem: str


class Previews:
    """A fix's hits, as a sequence that can be paged."""

    def __init__(self, lead: Member, fix: Fix) -> None:
        self.lead, self.fix = lead, fix

    def __len__(self) -> int:
        return self.fix.hit_count

    def __getitem__(self, page: slice) -> list[Preview]:
        fix, rows = self.fix, hits_of(self.fix)[page].tolist()
        sentences, revisions = (
            {row[SENTENCE] for row in rows},
            load([row[REVISION] for row in rows]),
        )
        seen = Sentence.objects.filter(~hidden_from(self.lead), pk__in=sentences)
        visible, unticked = set(seen.values_list("pk", flat=True)), set(fix.unticked)
        current, barred, found = current_trees(fix, sentences), obstacles(fix, sentences), []
        for number, (pk, sentence, node, other) in enumerate(rows, page.indices(len(self))[0]):
            if sentence not in visible:
                continue
            revision, after = revisions[pk], None
            problem = barred.get(sentence, "" if current.get(sentence) == pk else STALE)
            try:
                after = fixed(revision, fix, [(node, other)], self.lead.project.scheme)
            except InputError as error:
                problem = problem or error.sentence
            before = revision.tree
            leaves = sum(one.word is not None for one in numbered(before)[: node + 1])
            found.append(
                Preview(
                    number,
                    number not in unticked,
                    revision.annotation.sentence,
                    before,
                    [node - leaves // 2],
                    after,
                    _changed(before, after) if after else [],
                    problem if fix.state == Fix.State.PREVIEW else "",
                )
            )
        return found


def _changed(before: Tree, after: Tree) -> list[int]:
    """The lowest node of `after` that holds all that differs."""
    place = 0
    while before.label == after.label and len(before.children) == len(after.children):
        pairs = zip(before.children, after.children, strict=True)
        differing = [at for at, (old, new) in enumerate(pairs) if old != new]
        if len(differing) != 1:
            break
        (at,) = differing
        place += 1 + sum(len(child.nodes()) for child in after.children[:at])
        before, after = before.children[at], after.children[at]
    return [place]
