"""From a finding of the consistency report to a pattern for its places, and to a fix."""

from collections.abc import Sequence
from typing import NamedTuple

from treebank.syntax.query.parser import literal
from treebank.syntax.query.surgery import Operation


class Remedy(NamedTuple):
    operation: Operation
    node: str  # names in the pattern
    other: str = ""


def pattern_for(words: Sequence[str], labels: Sequence[str], *, is_tag: bool) -> str:
    """The places where these words have this tag, or just these phrases over them.

    >>> pattern_for(["up"], ["RP"], is_tag=True)
    '@RP=p1 < up'
    """
    if is_tag:
        return f"@{literal(labels[0])}=p1 < {literal(words[0])}"
    run = f"{literal(words[-1])}=last !< __"
    for at, word in reversed(list(enumerate(words[:-1]))):
        run = f"{literal(word)}{'' if at else '=first'} !< __ . ({run})"
    if not labels:
        phrase = "__ <<- =last > __" + " !< =last" * (len(words) == 1)
        return f"{run} !>>, ({phrase})"
    inner = "<, (__ < __) !<: (__ < (__ < __))"
    for at, label in reversed(list(enumerate(labels, 1))):
        inner = f"@{literal(label)}=p{at} {inner}"
        inner = f"<: ({inner})" if at > 1 else inner
    return f"{inner} !>: (__ > __) <<, ({run}) <<- =last"


def remedy(words: Sequence[str], odd: Sequence[str], usual: Sequence[str]) -> Remedy | None:
    """The one operation that turns the odd analysis into the usual one, if there is one."""
    odd, usual = list(odd), list(usual)
    for at in range(max(len(odd), len(usual))):
        node, rest = f"p{at + 1}", slice(at + 1, None)
        if odd[at : at + 1] == usual[at : at + 1]:
            continue
        if len(odd) == len(usual) and odd[rest] == usual[rest]:
            return Remedy(Operation("relabel", usual[at]), node)
        if len(odd) > len(usual) and odd[rest] == usual[at:]:
            return Remedy(Operation("delete"), node)
        if len(odd) < len(usual) and odd[at:] == usual[rest]:
            ends = (node,) if at < len(odd) else ("first", "last")[-len(words) :]
            return Remedy(Operation("insert", usual[at]), *ends)
        break
    return None
