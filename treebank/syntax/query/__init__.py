"""Tregex patterns over many trees at once, and corpus-wide fixes.

>>> from treebank.formats.ptb import parse_tree
>>> from treebank.syntax.query.forest import Forest
>>> from treebank.syntax.query.matcher import Matcher, count_by_tree
>>> from treebank.syntax.scheme import shipped_scheme
>>> trees = [parse_tree("(NP (DT_D the) (NN_S fiel))"), parse_tree("(NP (NN tea) (NN cup))")]
>>> forest = Forest.of(trees, shipped_scheme("en"))
>>> len(Matcher("NP < _S").hits(forest))
1
>>> count_by_tree(["NN", "NP < DT"], forest).tolist()
[[1, 1], [2, 0]]
"""
