"""Which child heads a phrase, by the scheme's `heads` table.

A label's rule is a list of steps, tried in turn. A step is a way of looking and some categories:
`left` and `right` take the categories in order and look for each from that end, while `leftmost`
and `rightmost` take the first child from that end that has any of them. If no step finds a child,
the head is the one at the last step's end, punctuation aside.
"""

from collections.abc import Sequence

from treebank.syntax.scheme import Scheme
from treebank.syntax.tree import category


def head_index(label: str, child_labels: Sequence[str], scheme: Scheme) -> int:
    """The place of the head among a phrase's children. A coordination's is an earlier conjunct.

    >>> from treebank.syntax.scheme import shipped_scheme
    >>> head_index("NP-SBJ", ["DT", "NN", "NNS"], shipped_scheme("en"))
    2
    >>> head_index("SENT", ["NP-SUJ", "VN", "PONCT"], shipped_scheme("fr"))
    1
    """
    if len(child_labels) == 1:
        return 0
    children = [scheme.plain(child) for child in child_labels]
    steps = scheme.heads.get(category(label)) or ["left"]
    words = [at for at, child in enumerate(children) if child not in scheme.punctuation] or [0]
    found = (at for step in steps if (at := _look(step, children)) is not None)
    head = next(found, words[-1] if steps[-1].startswith("right") else words[0])
    if head and children[head - 1] in scheme.conjunctions:
        return max((at for at in words if at < head - 1), default=head)
    return head


def _look(step: str, children: list[str]) -> int | None:
    way, *wanted = step.split()
    places = range(len(children))[:: -1 if way.startswith("right") else 1]
    if way.endswith("most"):
        return next((at for at in places if children[at] in wanted), None)
    return next((at for name in wanted for at in places if children[at] == name), None)
