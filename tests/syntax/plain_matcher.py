"""A slow matcher that follows Tregex's definitions word for word: the oracle for the quick one."""

from treebank.syntax.heads import head_index
from treebank.syntax.query.parser import parse
from treebank.syntax.query.pattern import All, Either, Link, Maybe, Not
from treebank.syntax.tree import category


class Place:
    def __init__(self, label, children, scheme):
        self.label, self.children, self.parent = label, children, None
        for child in children:
            child.parent = self
        labels = [child.label for child in children]
        self.head = children[head_index(label, labels, scheme)] if children else None

    def all(self):
        return [self, *(node for child in self.children for node in child.all())]

    def words(self):
        return [node for node in self.all() if not node.children]

    def root(self):
        return self.parent.root() if self.parent else self


def place(tree, scheme):
    below = [place(child, scheme) for child in tree.children] or [Place(tree.word, [], scheme)]
    return Place(tree.label, below, scheme)


def closure(step, node, through=lambda node: True):
    found = dict.fromkeys(step(node))
    for near in list(found):
        if through(near):
            found |= dict.fromkeys(closure(step, near, through))
    return list(found)


def later_sisters(node):
    sisters = node.parent.children if node.parent else [node]
    return sisters[sisters.index(node) + 1 :]


def following(node, most=10**6):
    words = node.root().words()
    after = words[words.index(node.words()[-1]) + 1 :][:most]
    return [other for other in node.root().all() if other.words()[0] in after]


def inverse(step):
    return lambda node: [other for other in node.root().all() if node in step(other)]


STEPS = {
    "<": lambda node: node.children,
    "<,": lambda node: node.children[:1],
    "<-": lambda node: node.children[-1:],
    "<:": lambda node: node.children if len(node.children) == 1 else [],
    "<#": lambda node: [node.head] if node.head else [],
}
STEPS |= {"<" + sign: lambda node, step=step: closure(step, node) for sign, step in STEPS.items()}
STEPS |= {sign.replace("<", ">"): inverse(step) for sign, step in STEPS.items()}
STEPS |= {
    ".": lambda node: following(node, 1),
    "..": following,
    "$+": lambda node: later_sisters(node)[:1],
    "$++": later_sisters,
    "$": lambda node: later_sisters(node) + inverse(later_sisters)(node),
    "==": lambda node: [node],
    "<=": lambda node: [node, *node.children],
    "<<<": lambda node: node.words() if node.children else [],
    ":": lambda node: node.root().all(),
}
STEPS |= {
    back: inverse(STEPS[sign])
    for sign, back in {".": ",", "..": ",,", "$+": "$-", "$++": "$--"}.items()
}


def called(description, node):
    return category(node.label) if description.basic and node.children else node.label


def fits(description, node):
    name = called(description, node)
    found = name in description.literals or any(e.search(name) for e in description.expressions)
    return (found or not (description.literals or description.expressions)) != description.negated


def related(link, node):
    if link.through:
        return closure(STEPS[link.symbol[0]], node, lambda near: fits(link.through, near))
    if not link.place:
        return STEPS[link.symbol](node)

    def nth(node):
        row = STEPS[link.symbol.replace(">", "<")](node)
        return (row if link.place > 0 else row[::-1])[abs(link.place) - 1 :][:1]

    return inverse(nth)(node) if link.symbol == ">" else nth(node)


def ways(wanted, node, names):
    description, names = wanted.description, dict(names)
    if wanted.called_as:
        other = names.get(wanted.called_as)
        if not other or description.negated == (
            called(description, node) == called(description, other)
        ):
            return
    elif not fits(description, node) or (wanted.same_as and names.get(wanted.same_as) is not node):
        return
    for group, variable in wanted.groups:
        text = description.expressions[0].search(called(description, node))[group]
        if names.setdefault(variable, text) != text:
            return
    yield from meets(wanted.condition, node, names | {wanted.name: node})


def meets(condition, node, names):
    match condition:
        case None | All(()):
            yield names
        case Link():
            for other in related(condition, node):
                yield from ways(condition.target, other, names)
        case All((first, *rest)):
            for found in meets(first, node, names):
                yield from meets(All(tuple(rest)), node, found)
        case Either(parts):
            for part in parts:
                yield from meets(part, node, names)
        case Not(part):
            if next(meets(part, node, names), None) is None:
                yield names
        case Maybe(part):
            yield from list(meets(part, node, names)) or [names]


def matches(pattern, trees, scheme, name=None):
    """The numbers of the matching nodes, or of all that a name can stand for."""
    nodes = [node for tree in trees for node in place(tree, scheme).all()]
    alternatives = parse(pattern)
    found = {
        names.get(name) if name else node
        for node in nodes
        for wanted in alternatives
        for names in ways(wanted, node, {})
    }
    return [number for number, node in enumerate(nodes) if node in found]
