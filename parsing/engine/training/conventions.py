"""Rewrites MASC's own bracketing habits into the Penn Treebank's, which our scheme follows."""

from collections.abc import Callable

from treebank.syntax.tree import ROOT, Tree, rewrite

Nodes = tuple[Tree, ...]
_CLAUSES = {"S", "SQ", "SBARQ", "SINV"}


def to_penn(tree: Tree) -> Tree:
    def apply(node: Tree) -> list[Tree]:
        for rule in _RULES.get(node.label, ()) if node.children else ():
            node = node._replace(children=rule(node.children))
        return [node]

    return rewrite(tree, apply)[0]


def _labels(nodes: Nodes) -> list[str]:
    return [node.label for node in nodes]


def _first_word(node: Tree) -> str:
    return node.words()[0].lower()


def _unwrap(nodes: Nodes, at: int) -> Nodes:
    return (*nodes[:at], *nodes[at].children, *nodes[at + 1 :])


def _run_on_is_a_clause(nodes: Nodes) -> Nodes:
    """A run-on sentence is S, or FRAG if it has no clause, and not UCP."""
    if _labels(nodes) != ["UCP"]:
        return nodes
    return (nodes[0]._replace(label="S" if _CLAUSES & {*_labels(nodes[0].children)} else "FRAG"),)


def _adjective_takes_its_complement(nodes: Nodes) -> Nodes:
    """(ADJP (ADJP sure) (SBAR that…)) is flat. Comparisons and coordinations keep their ADJP."""
    labels = _labels(nodes)
    if labels.count("ADJP") != 1 or "CC" in labels:
        return nodes
    at = labels.index("ADJP")
    compared = any(_first_word(node) in ("than", "as") for node in nodes[at + 1 :])
    return nodes if compared or "CC" in _labels(nodes[at].children) else _unwrap(nodes, at)


def _noun_takes_its_clause(nodes: Nodes) -> Nodes:
    """(NP (NP the fact) (SBAR that…)) is flat. A relative clause stays adjoined."""
    if _labels(nodes) not in (["NP", "S"], ["NP", "SBAR"]):
        return nodes
    head, clause = nodes
    opener = clause.children[0]
    complement = opener.label == "IN" and _first_word(opener) == "that"
    infinitive = clause.label == "S" and opener.label == "VP" and _first_word(opener) == "to"
    return _unwrap(nodes, 0) if (complement or infinitive) and head.children[-1].word else nodes


def _partitive_is_a_pp(nodes: Nodes) -> Nodes:
    """(NP (QP a lot of) time) becomes (NP (NP a lot) (PP of (NP time)))."""
    quantity, rest = nodes[0].children, nodes[1:]
    if (
        nodes[0].label != "QP"
        or len(quantity) < 2
        or not rest
        or str(quantity[-1].word).lower() != "of"
    ):
        return nodes
    part, whole = (
        some if _labels(some) == ["NP"] else (Tree("NP", some),) for some in (quantity[:-1], rest)
    )
    return (*part, Tree("PP", (quantity[-1], *whole)))


def _and_then_is_no_conjunction(nodes: Nodes) -> Nodes:
    """(CONJP and then) is a conjunction and an adverb."""
    result: list[Tree] = []
    for node in nodes:
        words = (
            [word.lower() for word in node.words() if word != ","] if node.label == "CONJP" else []
        )
        if words == ["then"] or (
            words[:1] == ["and"] and words[1:] in (["then"], ["also"], ["so"])
        ):
            result += [
                Tree("ADVP", (part,)) if part.label == "RB" else part for part in node.children
            ]
        else:
            result.append(node)
    return tuple(result)


def _subordinator_is_flat(nodes: Nodes) -> Nodes:
    """“even if” and “once” stand directly under SBAR."""
    if _labels(nodes[:2]) in (["ADVP", "IN"], ["ADVP", "S"]) and _labels(nodes[0].children) == [
        "RB"
    ]:
        return _unwrap(nodes, 0)
    return nodes


def _linking_so_is_flat(nodes: Nodes) -> Nodes:
    """“so” between two clauses has no phrase of its own."""
    for at in range(1, len(nodes) - 1):
        if _labels(nodes[at : at + 2]) == ["ADVP", "S"] and nodes[at].words() == ["so"]:
            return _unwrap(nodes, at)
    return nodes


def _preposition_takes_a_noun_phrase(nodes: Nodes) -> Nodes:
    """In “by then” and “from here” the object is an NP."""
    if _labels(nodes) == ["IN", "ADVP"] and " ".join(nodes[1].words()).lower() in (
        "then",
        "now",
        "here",
        "there",
    ):
        return (nodes[0], nodes[1]._replace(label="NP"))
    return nodes


_RULES: dict[str, list[Callable[[Nodes], Nodes]]] = {
    ROOT: [_run_on_is_a_clause],
    "ADJP": [_adjective_takes_its_complement],
    "NP": [_partitive_is_a_pp, _noun_takes_its_clause],
    "VP": [_and_then_is_no_conjunction],
    "S": [_and_then_is_no_conjunction, _linking_so_is_flat],
    "SBAR": [_subordinator_is_flat],
    "PP": [_preposition_takes_a_noun_phrase],
}
