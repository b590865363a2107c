"""Lemmas from a word and its tag: the scheme's rules propose them, and its lexicon confirms one.

A rule such as `ies > y` replaces any of some endings. `^` is the start of the word, and a final
`*` is any of the inflections that the scheme lists under `*`. The longest ending is tried first,
inflection aside, and of equal ones the earlier rule.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from treebank.syntax.dependencies import Converter, Word
from treebank.syntax.errors import InputError
from treebank.syntax.marks import likely_scheme
from treebank.syntax.scheme import Scheme
from treebank.syntax.tree import Tree, category

_Endings = dict[str, list[tuple[int, int, str]]]  # for each: two ranks, and a replacement
_MAX_ENDINGS = 200_000


def analyse(tree: Tree, scheme: Scheme | None = None) -> list[Word]:
    """The tree's words, by this scheme or else by the likeliest shipped one."""
    return analyser(scheme or likely_scheme(tree))(tree)


@lru_cache(maxsize=3)
def analyser(scheme: Scheme) -> Converter:
    """A function from a tree to its words, each with its class, lemma, head and relation."""
    return Converter(scheme, lemmatiser(scheme))


@lru_cache(maxsize=3)
def lemmatiser(scheme: Scheme) -> Callable[[str, str], str]:
    """A function from a word and its tag to its lemma. Only names keep their capitals."""
    tables, classes = _tables(scheme), scheme.classes()

    def confirmed(lemma: str) -> bool:
        from parsing.engine.lexicon import load_lexicon  # slow, and `convert` imports this module

        lexicon = load_lexicon(scheme.lexicon)
        return not lexicon or lexicon.spelling(lemma) == lemma

    @lru_cache(maxsize=50_000)
    def lemma(word: str, tag: str) -> str:
        if classes.get(category(tag)) == "PROPN":
            return word
        form, table = "^" + word.lower().replace("’", "'"), tables.get(category(tag), {})
        proposed = sorted(
            (length, rank, form[1:cut] + new, cut)
            for cut in range(len(form))
            for length, rank, new in table.get(form[cut:], ())
        )
        found = (one for _, _, one, cut in proposed if one and (not cut or confirmed(one)))
        return next(found, form[1:])

    return lemma


def forms_of(lemma: str, scheme: Scheme) -> set[str]:
    """The words, in lower case, that have this lemma under some tag. Not all are real ones."""
    lemma_of = lemmatiser(scheme)
    proposed = {
        (lemma.removesuffix(new.lower()) + ending.removeprefix("^"), tag)
        for tag, table in _tables(scheme).items()
        for ending, rules in table.items()
        for _, _, new in rules
        if lemma.endswith(new.lower())
    }
    return {form for form, tag in proposed if lemma_of(form, tag).lower() == lemma}


def _tables(scheme: Scheme) -> dict[str, _Endings]:
    inflections = " ".join(scheme.lemmas.get("*", [])).split()
    tables: dict[str, _Endings] = {}
    size = 0
    for tags, rules in scheme.lemmas.items():
        table: _Endings = defaultdict(list)
        for rank, rule in enumerate(rules if tags != "*" else []):
            endings, arrow, new = rule.partition(">")
            if not arrow or len(new.split()) > 1:
                raise InputError(f"the rule “{rule}” in “lemmas” must be like “ies > y”")
            for ending in endings.split():
                fixed = ending.removesuffix("*")
                for inflection in inflections if ending != fixed else [""]:
                    table[fixed + inflection].append((-len(fixed), rank, new.strip()))
                    size += 1
            if size > _MAX_ENDINGS:
                raise InputError(f"the rules in “lemmas” spell out over {_MAX_ENDINGS:,} endings")
        if twice := tables.keys() & tags.split():
            raise InputError(f"“{min(twice)}” has two lists of rules in “lemmas”")
        tables |= dict.fromkeys(tags.split(), table)
    return tables
