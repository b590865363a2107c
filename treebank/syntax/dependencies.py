"""Dependencies from a phrase-structure tree, in the style of Universal Dependencies.

A phrase's head is the child that the scheme's head rules choose, unless one of its `promotions`
puts a content word in a function word's place. Each other child then takes the first of its
`relations` that fits, the nearest to the head first. docs/dependencies.md has the conditions.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from treebank.syntax.errors import InputError
from treebank.syntax.heads import head_index
from treebank.syntax.scheme import Scheme, functions_of
from treebank.syntax.tree import EMPTY_TAG, Tree, category

_WORD_CONDITIONS = ("word", "head_word", "first")
_CONDITIONS = (
    "parent", "child", "head", "side", "previous", "next", "sister", "tag", "head_tag",
    *_WORD_CONDITIONS, "following", "has", "lacks", "child_has", "child_lacks",
)  # fmt: skip
_ACTIONS = ("to", "raise")
_LOOK_BACK = 3  # tokens, for `following`
_NOTHING = frozenset[str]()


class Word(NamedTuple):
    form: str
    tag: str  # without function tags
    word_class: str  # the universal tag
    lemma: str
    head: int  # the head's place among the words, from 0; the root has -1
    relation: str


class Rule(NamedTuple):
    relation: str
    conditions: dict[str, tuple[frozenset[str], bool]]  # some names, and whether one must be there
    actions: dict[str, str]


def read_rule(text: str, named: bool) -> Rule:
    """
    >>> read_rule("obj side=after", named=True)
    Rule(relation='obj', conditions={'side': (frozenset({'after'}), True)}, actions={})
    """
    parts = text.split()
    if not parts or (named and "=" in parts[0]):
        raise InputError(f"the rule “{text}” must begin with a relation, or have a condition")
    rule = Rule(parts[0] if named else "", {}, {})
    for key, _, value in (part.partition("=") for part in parts[named:]):
        if key not in _CONDITIONS + _ACTIONS or not value:
            raise InputError(
                f"the rule “{text}” cannot have “{key}”; write KEY=NAME,NAME with one of"
                f" {' '.join(_CONDITIONS + _ACTIONS)}"
            )
        if key == "to" and value != "next":
            raise InputError(f"the rule “{text}” can only have “to=next”")
        if key in _ACTIONS:
            rule.actions[key] = value
        else:
            wanted = value.startswith("!") == key.endswith("lacks")
            rule.conditions[key] = frozenset(value.removeprefix("!").split(",")), wanted
    return rule


class _Part(NamedTuple):
    """All that rules can ask about a child. Words and relations that no rule names are left out,
    so that most phrases are like one that was seen before."""

    label: str
    tag: str
    word: str
    first: str
    following: frozenset[str]
    relations: frozenset[str]


class _Plan(NamedTuple):
    head: int
    links: list[tuple[int, int, Rule]]  # a child, the sister that it depends on, and why
    part: _Part


class Converter:
    def __init__(self, scheme: Scheme, lemma: Callable[[str, str], str]) -> None:
        self._scheme, self._lemma = scheme, lemma
        self._classes = scheme.classes()
        self._promotions = [read_rule(text, named=False) for text in scheme.promotions]
        self._relations = [read_rule(text, named=True) for text in [*scheme.relations, "dep"]]
        self._named_words = self._named(*_WORD_CONDITIONS)
        self._named_tags = self._named("following")
        self._named_relations = self._named("has", "lacks", "child_has", "child_lacks")
        self._plan = lru_cache(maxsize=40_000)(self._make_plan)
        self._leaf = lru_cache(maxsize=40_000)(self._make_leaf)
        self._names = lru_cache(maxsize=4096)(self._names_of)
        self._rules = lru_cache(maxsize=20_000)(self._rules_for)
        self._promotions_in = lru_cache(maxsize=4096)(self._promotions_for)

    def __call__(self, tree: Tree) -> list[Word]:
        """The tokens that stand in the text: no D leaves and no empty elements."""
        tokens: list[tuple[str, str, str]] = []
        heads: list[int] = []
        relations: list[str] = []
        looked_for: list[int] = []  # the places of the tags that `following` names

        def token(leaf: Tree) -> tuple[int, _Part]:
            at, form = len(tokens), str(leaf.word)
            meant = leaf.correction if leaf.suffix in ("S", "C") else None
            lemma, part = self._leaf(meant or form, leaf.label)
            if looked_for and (near := [n for n in looked_for if at - n <= _LOOK_BACK]):
                part = part._replace(following=frozenset(tokens[n][1] for n in near))
            if part.tag in self._named_tags:
                looked_for.append(at)
            tokens.append((form, part.tag, lemma))
            heads.append(-1)
            relations.append("root")
            return at, part

        def visit(node: Tree) -> tuple[int, _Part] | None:
            if node.word is not None:
                return None if node.suffix == "D" or node.label == EMPTY_TAG else token(node)
            children = [child for child in map(visit, node.children) if child]
            if not children:
                return None
            places, parts = zip(*children, strict=True)
            plan = self._plan(node.label, parts)
            for child, sister, rule in plan.links:
                at, head = places[child], places[sister]
                heads[at], relations[at] = head, rule.relation
                if rule.relation == "cop" or "raise" in rule.actions:
                    _hand_over(heads, relations, at, rule.actions.get("raise"))
            return places[plan.head], plan.part

        visit(tree)
        return [
            Word(form, tag, self._word_class(tag, relation), lemma, head, relation)
            for (form, tag, lemma), head, relation in zip(tokens, heads, relations, strict=True)
        ]

    def _make_leaf(self, form: str, label: str) -> tuple[str, _Part]:
        tag = category(label)
        lemma = self._lemma(form, tag)
        word = "0" if form[:1].isdigit() else lemma.lower()
        word = word if word in self._named_words else ""
        return lemma, _Part(label, tag, word, word, _NOTHING, _NOTHING)

    def _word_class(self, tag: str, relation: str) -> str:
        name = self._classes.get(tag, "X")
        if name == "VERB" and relation.startswith(("aux", "cop")):
            return "AUX"
        return name

    def _named(self, *keys: str) -> set[str]:
        conditions = (rule.conditions for rule in self._promotions + self._relations)
        return {name for one in conditions for key in keys if key in one for name in one[key][0]}

    def _names_of(self, label: str) -> frozenset[str]:
        """`NP-TMP` answers to NP, -TMP and NP-TMP, and a tag to its word class too."""
        name = self._scheme.plain(label)
        functions = [f"{start}-{one}" for one in functions_of(label) for start in ("", name)]
        return frozenset([name, self._classes.get(name, name), *functions])

    def _promotions_for(self, parent: str, head: str) -> list[Rule]:
        facts = {"parent": self._names(parent), "head": self._names(head)}
        return [rule for rule in self._promotions if _fits(rule, facts)]

    def _rules_for(self, parent: str, child: str, head: str) -> list[Rule]:
        facts = self._label_facts(parent, child, head)
        return [rule for rule in self._relations if _fits(rule, facts)]

    def _label_facts(self, parent: str, child: str, head: str) -> dict[str, frozenset[str]]:
        names = self._names(child) | ({"="} if category(child) == category(head) else set())
        return {"parent": self._names(parent), "child": names, "head": self._names(head)}

    def _make_plan(self, label: str, parts: Sequence[_Part]) -> _Plan:
        head = head_index(label, [part.label for part in parts], self._scheme)
        sisters = _NOTHING.union(*(self._names(part.label) for part in parts))
        if len(parts) > 1:
            head = next(self._promoted(label, parts, head, sisters), head)
        links, had = [], parts[head].relations
        for at in _outwards(head, len(parts)):
            facts = self._facts(parts, at, head, had, sisters)
            rules = self._rules(label, parts[at].label, parts[head].label)
            rule = next(rule for rule in rules if _fits(rule, facts))
            forwards = "to" in rule.actions and at + 1 < len(parts)  # never back, so no cycle
            links.append((at, at + 1 if forwards else head, rule))
            had |= self._named_relations & {rule.relation, rule.actions.get("raise")}
            if rule.relation == "cop":
                had |= parts[at].relations
        return _Plan(
            head, links, parts[head]._replace(label=label, first=parts[0].first, relations=had)
        )

    def _promoted(
        self, label: str, parts: Sequence[_Part], head: int, sisters: frozenset[str]
    ) -> Iterator[int]:
        for rule in self._promotions_in(label, parts[head].label):
            for at, part in enumerate(parts):
                if _fits(rule, self._label_facts(label, part.label, parts[head].label)) and _fits(
                    rule, self._facts(parts, at, head, parts[head].relations, sisters)
                ):
                    yield at

    def _facts(
        self,
        parts: Sequence[_Part],
        at: int,
        head: int,
        had: frozenset[str],
        sisters: frozenset[str],
    ) -> dict[str, frozenset[str]]:
        child, names = parts[at], self._names
        return {
            "side": frozenset(["before" if at < head else "after"]),
            "previous": names(parts[at - 1].label) if at else _NOTHING,
            "next": names(parts[at + 1].label) if at + 1 < len(parts) else _NOTHING,
            "sister": sisters,
            "tag": names(child.tag),
            "head_tag": names(parts[head].tag),
            "word": frozenset([child.word]),
            "head_word": frozenset([parts[head].word]),
            "first": frozenset([child.first]),
            "following": parts[head].following,
            "has": had,
            "lacks": had,
            "child_has": child.relations,
            "child_lacks": child.relations,
        }


def _fits(rule: Rule, facts: dict[str, frozenset[str]]) -> bool:
    """Does the rule agree with these facts? Conditions on other facts are not looked at."""
    for key, (names, wanted) in rule.conditions.items():
        if key in facts and names.isdisjoint(facts[key]) == wanted:
            return False
    return True


def _outwards(head: int, children: int) -> list[int]:
    return [*range(head - 1, -1, -1), *range(head + 1, children)]


def _hand_over(heads: list[int], relations: list[str], giver: int, raised: str | None) -> None:
    """A copula's dependants go to its predicate. In “want him to go”, only the subject goes, and
    takes the relation `raised`."""
    for at, head in enumerate(heads):
        if head == giver and (not raised or relations[at].startswith("nsubj")):
            heads[at], relations[at] = heads[giver], raised or relations[at]
