from dataclasses import replace

import conllu
import pytest
from hypothesis import given

from parsing.engine.lemmas import analyse, analyser, lemmatiser
from tests.trees import plain_trees, tree
from treebank.formats import writers
from treebank.formats.conllu import read_words
from treebank.syntax import marks
from treebank.syntax.errors import InputError
from treebank.syntax.scheme import shipped_scheme

EN = shipped_scheme("en")


@pytest.mark.parametrize(
    ("brackets", "expected"),
    [
        (
            "(S (NP (DT The) (JJ old) (NN dog)) (VP (MD will) (RB not) (VP (VB give) (NP (PRP me))"
            " (NP (NNS bones)) (PP (IN at) (NP (NN home))) (NP (NN today)))) (. .))",
            "det>dog amod>dog nsubj>give aux>give advmod:neg>give root iobj>give obj>give case>home"
            " obl>give obl>give punct>give",
        ),
        (
            "(S (NP-SBJ-1 (NP (NNP Al) (POS 's)) (NN car)) (VP (VBD was) (VP (VBN sold)"
            " (NP (-NONE- *-1)))))",
            "nmod:poss>car case>Al nsubj:pass>sold aux:pass>sold root",
        ),
        (
            "(S (NP (PRP It)) (VP (VBZ is) (ADJP (JJ red) (CC and) (JJ big))))",
            "nsubj>red cop>red root cc>big conj>red",
        ),
        ("(S (NP (EX There)) (VP (VBZ is) (NP (NN hope))))", "expl>is root nsubj>is"),
        (
            "(NP (NP (NNS books)) (SBAR (WHNP (WDT that)) (S (NP (PRP I)) (VP (VBP like)))))",
            "root obj>like nsubj>like acl:relcl>books",
        ),
        (
            "(S (NP (PRP I)) (VP (VBP want) (S (NP (PRP him)) (VP (TO to) (VP (VB go))))))",
            "nsubj>want root obj>want mark>go xcomp>want",
        ),
        (
            "(SENT (NP (DET La) (NC maison) (Srel (NP (PROREL que)) (VN (CLS je) (V vois))))"
            " (VN (ADV n') (V est)) (ADV pas) (AP (ADJ grande) (COORD (CC et) (AP (ADJ belle)))))",
            "det>maison nsubj>grande obj>vois nsubj>vois acl:relcl>maison advmod:neg>grande"
            " cop>grande advmod:neg>grande root cc>belle conj>grande",
        ),
        (
            "(SENT (VN (CLS Il) (CLO lui) (V a) (VPP dit)) (VPinf (P de) (VN (VINF boire))"
            " (NP (DET le) (NC vin))) (PP (P+ (P à) (NC cause) (P de)) (NP (PRO moi))))",
            "nsubj>dit iobj>dit aux>dit root mark>boire xcomp>dit det>vin obj>boire case>moi"
            " fixed>à fixed>à obl>dit",
        ),
    ],
)
def test_relations_follow_universal_dependencies(brackets, expected):
    words = analyse(tree(brackets))
    found = [w.relation + (f">{words[w.head].form}" if w.head >= 0 else "") for w in words]
    assert found == expected.split()


@given(plain_trees)
def test_any_tree_gives_one_root_and_no_cycle(some):
    words = analyse(some, EN)
    assert [word.form for word in words] == marks.tokens(some)
    assert sum(word.head < 0 for word in words) == bool(words)
    for at in range(len(words)):
        for _ in words:
            at = words[at].head if at >= 0 else at
        assert at < 0


@pytest.mark.parametrize(
    ("language", "cases"),
    [
        (
            "en",
            "left/VBD/leave left/JJ/left leaves/NNS/leaf leaves/VBZ/leave hoped/VBD/hope"
            " hopped/VBN/hop Undertook/VBD/undertake rates/NNS/rate boxes/NNS/box ’s/VBZ/be"
            " bigger/JJR/big roam/VBP/roam Paris/NNP/Paris glorps/NNS/glorps",
        ),
        (
            "fr",
            "avions/V/avoir avions/NC/avion porte/V/porter porte/NC/porte finissaient/V/finir"
            " obtiendra/V/obtenir reçue/VPP/recevoir chevaux/NC/cheval actives/ADJ/actif l'/DET/le",
        ),
    ],
)
def test_a_lemma_depends_on_the_tag(language, cases):
    lemma = lemmatiser(shipped_scheme(language))
    rows = [case.split("/") for case in cases.split()]
    assert [[word, tag, lemma(word, tag)] for word, tag, _ in rows] == rows


def test_a_third_language_needs_only_data():
    scheme = replace(
        shipped_scheme("und"),
        heads={"S": ["left V"]},
        relations=["nsubj child=N side=before"],
        lemmas={"N": ["oj > o"]},
    )
    words = analyse(tree("(S (N hundoj) (V bojas) (A forte))"), scheme)
    assert [word[3:] for word in words] == [
        ("hundo", 1, "nsubj"),
        ("bojas", -1, "root"),
        ("forte", 1, "dep"),
    ]


@pytest.mark.parametrize(
    "change",
    [
        {"relations": ["child=NP"]},
        {"relations": ["obj colour=red"]},
        {"relations": ["cc to=previous"]},
        {"promotions": [""]},
        {"lemmas": {"NNS": ["ies y"]}},
        {"lemmas": {"NNS": ["s >"], "NN NNS": ["s >"]}},
    ],
)
def test_a_bad_rule_is_named(change):
    with pytest.raises(InputError, match="rule"):
        analyser(replace(EN, **change))


def test_conllu_has_the_tokens_as_written_with_lemmas_and_heads():
    marked = tree("(S (NP (DT_D The) (NNS_S dgos→dogs)) (VP (VBD ran)))")
    text = "".join(writers.write("conllu", [(marked, {})], analyse))
    columns = "form", "lemma", "upos", "head", "deprel"
    assert [[word[one] for one in columns] for word in conllu.parse(text)[0]] == [
        ["dgos", "dog", "NOUN", 2, "nsubj"],
        ["ran", "run", "VERB", 0, "root"],
    ]
    assert [*read_words(text.splitlines())] == [analyse(marked)]
