"""The 9 structures and 14 measures of the L2 Syntactic Complexity Analyzer (Lu 2010)."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from treebank.syntax.errors import InputError
from treebank.syntax.query.arrays import Ints
from treebank.syntax.query.forest import Forest, batches
from treebank.syntax.query.matcher import count_by_tree
from treebank.syntax.query.plain import plain_forest
from treebank.syntax.scheme import shipped_scheme
from treebank.syntax.tree import Tree

_FINITE = "MD|VBZ|VBP|VBD"
_CLAUSE = (
    f"S|SINV|SQ [> ROOT <, (VP <# VB) | <# {_FINITE}"
    f" | < (VP [<# {_FINITE} | < CC < (VP <# {_FINITE})])]"
)
_UNIT = "S|SBARQ|SINV|SQ [> ROOT | [$-- S|SBARQ|SINV|SQ !>> SBAR|VP]]"

# A node counts once for each pattern that it matches.
PATTERNS = {
    "W": [r"/^(?!HYPH|NFP|CODE|SU$)[A-Z]/ < (/[^()\[\]{}—–-]/ !< __)"],
    "S": ["ROOT !> __ < __"],
    "VP": ["VP > S|SINV|SQ", f"{_FINITE} > (SQ !< VP)"],
    "C": [_CLAUSE, f"FRAG > ROOT !<< ({_CLAUSE})"],
    "T": [_UNIT, f"FRAG > ROOT !<< ({_UNIT})"],
    "DC": [f"SBAR < ({_CLAUSE})"],
    "CT": [f"{_UNIT} << (SBAR < ({_CLAUSE}))"],
    "CP": ["ADJP|ADVP|NP|VP < CC"],
    "CN": [
        "NP !> NP [<< JJ|POS|PP|S|VBG | << (NP $++ NP !$+ CC)]",
        "SBAR [<# WHNP | <# (IN < That|that|For|for) | <, S] [$+ VP | > VP]",
        "S < (VP <# VBG|TO) $+ VP",
    ],
}
STRUCTURES = {
    "W": "words",
    "S": "sentences",
    "VP": "verb phrases",
    "C": "clauses",
    "T": "T-units",
    "DC": "dependent clauses",
    "CT": "complex T-units",
    "CP": "coordinate phrases",
    "CN": "complex nominals",
}
MEASURES = {"MLS": ("W", "S"), "MLT": ("W", "T"), "MLC": ("W", "C")} | {
    name: (name.partition("/")[0], name.partition("/")[2])
    for name in "C/S VP/T C/T DC/C DC/T T/S CT/T CP/T CP/C CN/T CN/C".split()
}
ENGLISH_ONLY = "L2SCA is defined for English Penn Treebank labels, and these trees have others"


class NotEnglishError(InputError):
    def __init__(self) -> None:
        super().__init__(ENGLISH_ONLY)


def forests(trees: Iterable[Tree]) -> Iterator[Forest]:
    """Ready for `PATTERNS`, with Collins's heads whatever a project has made of its own."""
    english = shipped_scheme("en")
    for number, batch in enumerate(batches(trees)):
        forest = plain_forest(batch, english)
        known = np.array([text in english.tags for text in forest.vocabulary.texts])
        tags = known[forest.symbol[forest.tokens[0] - 1]]
        if not number and 2 * tags.sum() < len(tags):
            raise NotEnglishError
        yield forest


def count(trees: Iterable[Tree]) -> Ints:
    """A row for each tree, and a column for each of `STRUCTURES`."""
    patterns = [pattern for some in PATTERNS.values() for pattern in some]
    firsts = np.cumsum([0, *map(len, PATTERNS.values())])[:-1]
    parts = (np.add.reduceat(count_by_tree(patterns, one), firsts, 1) for one in forests(trees))
    return np.concatenate([np.zeros((0, len(STRUCTURES)), np.int64), *parts])


def measures(counts: Mapping[str, int]) -> dict[str, float]:
    """As in L2SCA, division by zero gives 0."""
    return {name: counts[a] / counts[b] if counts[b] else 0.0 for name, (a, b) in MEASURES.items()}


def meaning(measure: str) -> str:
    """
    >>> meaning("DC/T")
    'dependent clauses per T-unit'
    """
    part, whole = MEASURES[measure]
    return f"{STRUCTURES[part]} per {STRUCTURES[whole].removesuffix('s')}"
