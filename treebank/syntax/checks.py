"""Named checks on an annotation."""

from collections.abc import Sequence
from itertools import zip_longest

from treebank.syntax import mark_checks, marks, tree_checks
from treebank.syntax.problems import Problem, spots_of
from treebank.syntax.scheme import Scheme
from treebank.syntax.tree import MAX_TOKENS, ROOT, Tree

__all__ = ["ADJUSTABLE", "SEVERITIES", "Problem", "check_all", "check_draft", "check_submission"]

MAX_ADDED = 100_000  # characters
SEVERITIES = ("error", "warning", "off")
# The rules whose severity a scheme's `checks` may set, each with its default and its check.
ADJUSTABLE = {
    "unknown-label": ("error", tree_checks.unknown_names),
    "unknown-tag": ("error", tree_checks.unknown_names),
    "unknown-function": ("error", tree_checks.unknown_names),
    "unknown-empty-element": ("error", tree_checks.unknown_names),
    "no-head": ("warning", tree_checks.headless),
    "repeated-label": ("warning", tree_checks.repeated_labels),
    "loose-top": ("warning", tree_checks.loose_tops),
    "lone-index": ("warning", tree_checks.lone_indices),
}


def check_draft(tree: Tree, corrected_text: str, tokens: Sequence[str]) -> list[Problem]:
    """What even a draft must meet: it is a tree over this sentence."""
    if len(tree.leaves()) > 2 * MAX_TOKENS or len(tree.nodes()) > 10 * MAX_TOKENS:
        limits = f"{2 * MAX_TOKENS:,} leaves or {10 * MAX_TOKENS:,} nodes"
        return [Problem("too-large", f"The tree is past the limit of {limits}.")]
    typed = len(corrected_text) + sum(
        len(leaf.correction or str(leaf.word)) for leaf in tree.leaves()
    )
    if typed > 4 * sum(map(len, tokens)) + MAX_ADDED:
        return [Problem("too-large", "The correction is far longer than the sentence.")]
    if tree.label != ROOT or tree.suffix or not all(node.label for node in tree.nodes()):
        return [Problem("unlabelled", "The top node must be ROOT, and each node needs a label.")]
    for number, (found, wanted) in enumerate(zip_longest(marks.tokens(tree), tokens), 1):
        if found != wanted:
            has, should = (f"“{word}”" if word else "nothing" for word in (found, wanted))
            message = (
                f"The tree changes the sentence’s tokens: as token {number} it has {has}, where the"
                f" sentence has {should}. Mark an error with a suffix instead."
            )
            return [Problem("tokens-changed", message)]
    return []


def check_submission(tree: Tree, corrected_text: str, scheme: Scheme) -> list[Problem]:
    """What a finished annotation must meet besides: the errors."""
    return _check(tree, corrected_text, scheme, ("error",))


def check_all(tree: Tree, corrected_text: str, scheme: Scheme) -> list[Problem]:
    """The errors, and then the warnings."""
    problems = _check(tree, corrected_text, scheme, ("error", "warning"))
    return sorted(problems, key=lambda problem: problem.severity)


def _check(tree: Tree, corrected_text: str, scheme: Scheme, wanted: Sequence[str]) -> list[Problem]:
    spots = spots_of(tree)
    severities = {rule: scheme.checks.get(rule, usual) for rule, (usual, _) in ADJUSTABLE.items()}
    checks = {check: None for rule, (_, check) in ADJUSTABLE.items() if severities[rule] in wanted}
    problems = [
        problem._replace(severity=severities[problem.rule])
        for check in checks
        for problem in check(spots, scheme)
        if severities[problem.rule] in wanted
    ]
    problems += mark_checks.misplaced_merge(spots)
    faulty_marks = [*mark_checks.corrections(spots), *mark_checks.broken_tokens(spots)]
    return problems + (faulty_marks or list(mark_checks.spelling_out(tree, corrected_text)))
