"""Makes clean trees look like forum text, so that the parser learns to ignore the difference."""

import unicodedata
from collections.abc import Callable
from random import Random

from treebank.syntax.tree import Tree, rewrite

_CASES: list[Callable[[str], str]] = [str, str.lower, str.upper]
_ENDINGS = {".": ["...", "..", "!", "!!", "!!!", "...."], "?": ["??", "???", "?!"]}
_EMOTICONS = [":)", ":(", ";)", ":D", ":P", ":-)", "^^", "T_T", "xD", "<3", ":/", *"😀😂👍🙏😡❤"]


def add_noise(tree: Tree, random: Random, *, emoticon_tag: str, link_tag: str) -> Tree:
    """A copy with the same phrases, and some of: lost capitals, accents and apostrophes, typos,
    another final stop or none, and an emoticon or a link at the end."""
    case = random.choices(_CASES, [10, 9, 1])[0]
    drop_accents, drop_apostrophes = random.random() < 0.3, random.random() < 0.3
    typo_rate = random.choice([0, 0.04, 0.1])
    leaves = tree.leaves()
    ending = random.random() if len(leaves) > 1 else 1

    def respell(node: Tree) -> list[Tree]:
        if node.word is None:
            return [node]
        if node is leaves[-1] and node.word in _ENDINGS and ending < 0.55:
            return [node._replace(word=random.choice(_ENDINGS[node.word]))] if ending < 0.1 else []
        word = case(node.word)
        if drop_accents:
            word = "".join(
                char
                for char in unicodedata.normalize("NFD", word)
                if not unicodedata.combining(char)
            )
        if drop_apostrophes and any(char.isalpha() for char in word):
            word = word.replace("'", "").replace("’", "")
        if len(word) > 2 and word.isalpha() and random.random() < typo_rate:
            word = _typo(word, random)
        return [node._replace(word=word or node.word)]

    (tree,) = rewrite(tree, respell)
    top = tree.children[-1]
    if top.children and (extra := random.random()) < 0.07 and emoticon_tag:
        leaf = Tree(emoticon_tag, word=random.choice(_EMOTICONS))
        if extra < 0.02:
            leaf = Tree(link_tag, word=f"http://example.com/{random.getrandbits(24):x}")
        top = top._replace(children=(*top.children, leaf))
        tree = tree._replace(children=(*tree.children[:-1], top))
    return tree


def _typo(word: str, random: Random) -> str:
    at = random.randrange(1, len(word) - 1)
    head, letter, following, tail = word[:at], word[at], word[at + 1], word[at + 2 :]
    slips = [
        following,
        following + letter,
        2 * letter + following,
        random.choice("aeiou") + following,
    ]
    return head + random.choice(slips) + tail
