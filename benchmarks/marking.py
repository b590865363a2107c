"""Error marks, spelling hints, second readings and checks: python -m benchmarks.marking

To compare with ERRANT, set ERRANT_PYTHON to a Python that has it and spaCy's en_core_web_sm.
"""

import gzip
import json
import os
import statistics
import subprocess
import time
from collections import Counter
from functools import partial
from random import Random

from benchmarks.common import WITHOUT_NML, corpora
from parsing.engine.advice import advise
from parsing.engine.chart import build_tree, chains_of
from parsing.engine.loading import load_parser
from parsing.engine.marking import find_edits, propose
from parsing.engine.readings import readings_of
from parsing.engine.spelling import speller_for, spelling_hints
from parsing.engine.tokenising import tokens_of
from parsing.engine.training import english
from treebank.formats import m2, ptb
from treebank.syntax import marks, parseval
from treebank.syntax.checks import check_all
from treebank.syntax.scheme import shipped_scheme
from treebank.syntax.tree import rewrite, rooted

EN = shipped_scheme("en")
ERRANT = """
import errant, json, sys, time
pairs, annotator = json.load(sys.stdin), errant.load("en")
start = time.process_time()
documents = [[annotator.parse(" ".join(side)) for side in pair] for pair in pairs]
parsed = time.process_time()
for source, target in documents:
    annotator.merge(annotator.align(source, target))
print(json.dumps([parsed - start, time.process_time() - parsed]))
"""


def lines(name):
    return (corpora() / name).read_text("utf-8").splitlines()


def pairs():
    """Each sentence of JFLEG and CWEB with each of its corrections, and whether it is tokenised."""
    for number in range(4):
        for pair in zip(lines("jfleg/dev.src"), lines(f"jfleg/dev.ref{number}"), strict=True):
            yield *pair, True
    for name in "ann1", "ann2":
        texts = lines("cweb/CWEB-G.dev.source"), lines(f"cweb/CWEB-G.dev.{name}")
        for pair in zip(*texts, strict=True):
            yield *pair, False


def cweb_edits():
    """For each sentence and annotator: tokens, corrected tokens, and the file's edits."""
    blocks = "\n".join(lines("cweb/CWEB-G.dev.m2")).strip().split("\n\n")
    for who in "01":
        for block in blocks:
            (entry,) = m2.read_entries(block.split("\n"), who)
            rows = [line[2:].split("|||") for line in block.split("\n")[1:]]
            edits = [
                (*map(int, row[0].split()), tuple(row[2].split()), row[1])
                for row in rows
                if row[-1] == who and row[1] not in ("noop", "UNK")
            ]
            if edits:
                yield entry.tokens, entry.corrected, edits


def joined(edits):
    """Neighbouring edits as one, since M2 has edits of several words and marks do not."""
    runs = []
    for start, end, words in edits:
        if runs and runs[-1][1] == start:
            start, _, before = runs.pop()
            words = before + words
        runs.append((start, end, words))
    return set(runs)


def show_scores(name, right, found, wanted):
    p, r = 100 * right / found, 100 * right / wanted
    print(f"  {name}: precision {p:.1f}, recall {r:.1f}, F1 {2 * p * r / (p + r):.1f} (n {wanted})")


def agreement():
    counts, kinds = Counter(), {}
    for tokens, corrected, gold in cweb_edits():
        edits = [e for e in find_edits(tokens, " ".join(corrected), EN, tokenized=True) if e.suffix]
        ours = {(e.start, e.end, tuple(e.form.split())): e.suffix for e in edits}
        theirs = {edit[:3]: edit[3] for edit in gold}
        sides = {"exact": (set(ours), set(theirs)), "joined": (joined(ours), joined(theirs))}
        for name, (one, other) in sides.items():
            counts.update({(name, 0): len(one & other), (name, 1): len(one), (name, 2): len(other)})
        for edit in ours.keys() & theirs.keys():
            kind = theirs[edit]
            kind = kind if kind in ("R:SPELL", "R:ORTH") else f"{kind[0]}:*"
            kinds.setdefault(kind, Counter())[ours[edit]] += 1
    print("Agreement with CWEB's M2 edits")
    for name in "exact", "joined":
        show_scores(name, *(counts[name, at] for at in range(3)))
    for kind, suffixes in sorted(kinds.items()):
        print(f"  {kind}: {dict(suffixes.most_common())}")


def aligner_speed():
    some = [(one.split(), other.split()) for one, other, cut in pairs() if cut]
    find_edits(["teh"], "the", EN)
    start = time.process_time()
    for tokens, corrected in some:
        find_edits(tokens, " ".join(corrected), EN, tokenized=True)
    ours = time.process_time() - start
    print(f"Aligning and classifying JFLEG: {len(some) / ours:,.0f} pairs a CPU second")
    if python := os.environ.get("ERRANT_PYTHON"):
        said = subprocess.check_output([python, "-c", ERRANT], input=json.dumps(some).encode())
        tagging, aligning = json.loads(said)
        for name, seconds in ("aligner alone", aligning), ("with its tagger", tagging + aligning):
            print(f"  ERRANT, {name}: {len(some) / seconds:,.0f} (ratio {seconds / ours:.1f})")


def editor_speed():
    parser, times = load_parser("en"), {}
    some = [pair for pair in pairs() if 18 <= len(pair[0].split()) <= 22 and pair[0] != pair[1]]
    for text, corrected, _ in some[:: len(some) // 100]:
        tree = parser.parse(tokens_of(text, EN)).tree
        marked = propose(tree, corrected, parser, EN)
        for name, call in {
            "proposal": partial(propose, tree, corrected, parser, EN),
            "reparsing": partial(propose, tree, corrected, parser, EN, reparse=True),
            "advice": partial(advise, parser, marked, corrected, EN),
            "hints": partial(spelling_hints, text, EN),
        }.items():
            start = time.process_time()
            json.dumps(call())
            times.setdefault(name, []).append(1000 * (time.process_time() - start))
    print("CPU milliseconds for 18 to 22 words: median, 95th percentile")
    for name, spent in times.items():
        print(
            f"  {name}: {statistics.median(spent):.1f}, {statistics.quantiles(spent, n=20)[-1]:.1f}"
        )


def typos(pattern):
    """Each sentence of some CoNLL-U files, with the offsets and forms of its corrected words."""
    for path in sorted(corpora().glob(pattern)):
        for block in gzip.decompress(path.read_bytes()).decode().strip().split("\n\n"):
            text = block.split("# text = ")[1].split("\n")[0]
            found, end, covered = [], 0, 0
            for row in (line.split("\t") for line in block.split("\n") if line[0] != "#"):
                if row[0].isdigit() and int(row[0]) <= covered:
                    word = None  # a part of the word before, such as “du” or “dont”
                elif "." not in row[0]:
                    word, covered = row[1], int(row[0].split("-")[-1])
                    start = text.index(word, end)
                    end = start + len(word)
                if "CorrectForm=" in row[9]:
                    form = row[9].split("CorrectForm=")[1].split("|")[0]
                    found.append((start, end, form))
            yield text, found


def hints(language, pattern):
    scheme, counts = shipped_scheme(language), Counter()
    knows = speller_for(scheme).knows
    for text, gold in typos(pattern):
        found = spelling_hints(text, scheme)
        for start, end, _ in gold:
            caught = any(hint.start < end and start < hint.end for hint in found)
            counts.update(errors=1, caught=caught)
            if not knows(text[start:end]):
                counts.update(non_words=1, non_words_caught=caught)
        for hint in found:
            forms = [form.lower() for s, e, form in gold if hint.start < e and s < hint.end]
            counts[hint.suffix] += 1
            if hint.suffix == "S" and forms:
                counts.update(right=1, offered_first=forms[0] in hint.corrections[0].lower())
        counts["words"] += len(text.split())
    precision, recall = counts["right"] / counts["S"], counts["caught"] / counts["errors"]
    print(f"Hints, {pattern}: precision {precision:.0%}, recall {recall:.0%}", dict(counts))


def gold_trees(pattern):
    for path in sorted(corpora().glob(pattern)):
        yield from map(rooted, ptb.parse(path.read_text("utf-8")))


def placing():
    """Take a function word out of a gold tree, type it back, and see if the tree is restored."""
    parser, random, counts = load_parser("en"), Random(0), Counter()
    for gold in list(gold_trees("mctb/forum.*.txt"))[:400]:
        small = [
            leaf for leaf in gold.leaves() if leaf.label in ("DT", "IN", "TO", ",", ".", "PRP")
        ]
        if small and len(gold.leaves()) > 3:
            lost, text = random.choice(small), " ".join(gold.words())
            (marked,) = rewrite(gold, lambda n, lost=lost: [n._replace(suffix="D" * (n is lost))])
            without = propose(marked, " ".join(marks.tokens(marked)), parser, EN)
            restored = propose(without, text, parser, EN)
            counts.update(words=1, restored=chains_of(restored) == chains_of(gold))
    print("Missing words typed into gold trees, MCTB forum:", dict(counts))


def readings():
    parser, counts = load_parser("en"), Counter()
    for gold in gold_trees("mctb/forum.*.txt"):
        leaves = gold.leaves()
        found = readings_of(parser, parser.chart(gold.words(), 0.01))
        scores = [parseval.score(gold, build_tree(leaves, r.brackets), WITHOUT_NML) for r in found]
        faults = [one.gold + one.test - 2 * one.matched for one in scores]
        counts.update(
            sentences=1,
            rivals=len(found) - 1,
            wrong=faults[0] > 0,
            nearer=min(faults) < faults[0],
            second_nearer=min(faults[:2]) < faults[0],
            exact=faults[0] > min(faults) == 0,
            faults=faults[0],
            saved=faults[0] - min(faults),
        )
    print("Readings, MCTB forum:", dict(counts))


def retagged(tree):
    return build_tree(load_parser("en").parse(tree.words()).tree.leaves(), chains_of(tree))


def warnings():
    cleaned = (english.clean(tree) for tree in gold_trees("masc/*.mrg"))
    sets = {
        "MCTB": (gold_trees("mctb/*.txt"), EN),
        "MCTB forum, with the parser's tags": (map(retagged, gold_trees("mctb/forum.*.txt")), EN),
        "MASC, cleaned": (filter(None, cleaned), EN),
        "Sequoia": (gold_trees("sequoia/*.mrg"), shipped_scheme("fr")),
    }
    for name, (trees, scheme) in sets.items():
        found = [
            {p.rule for p in check_all(tree, "", scheme) if p.severity == "warning"}
            for tree in trees
        ]
        rules = dict(Counter(rule for rules in found for rule in rules))
        share = 100 * sum(map(bool, found)) / len(found)
        print(f"Warnings, {name}: on {share:.1f}% of {len(found):,} trees {rules}")


if __name__ == "__main__":
    agreement()
    aligner_speed()
    editor_speed()
    hints("en", "ud-english-ewt/*dev.conllu.gz")
    hints("fr", "ud-french-gsd/*dev.conllu.gz")
    placing()
    readings()
    warnings()
