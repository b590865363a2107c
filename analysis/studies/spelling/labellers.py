"""The paper's CRFs: a POS tagger with and without affixes, and a chunker."""

from collections.abc import Sequence
from functools import cache

from analysis.core.progress import Progress
from analysis.studies.spelling.sentences import Labelled, Words
from parsing.engine import crf
from parsing.engine.lemmas import lemmatiser
from treebank.syntax.scheme import Scheme


class Labellers:
    """`chunker` is None if no training tree has a phrase."""

    def __init__(self, texts: Sequence[Labelled], scheme: Scheme, progress: Progress) -> None:
        lemma = lemmatiser(scheme)
        tags = [some.split()[0] for some in scheme.lemmas if some.strip() not in ("", "*")]
        # The tag is not known yet, so the lemma is the shortest that any tag would give.
        self._lemma = cache(
            lambda word: min([word.lower(), *(lemma(word, tag).lower() for tag in tags)], key=len)
        )
        self._taggers = {
            affixes: crf.train(
                ((self._tag_features(one.words, affixes), one.tags) for one in texts),
                progress.step(at, 3),
            )
            for at, affixes in enumerate((False, True))
        }
        chunked = [one for one in texts if one.chunks]
        examples = (
            (self._chunk_features(one.words, self.tag(one.words)), one.chunks) for one in chunked
        )
        self.chunker = crf.train(examples, progress.step(2, 3)) if chunked else None

    def tag(self, words: Words, affixes: bool = True, masked: int | None = None) -> list[str]:
        """The word at `masked` goes without its affixes."""
        return self._taggers[affixes].tag(self._tag_features(words, affixes, masked))

    def label(self, words: Words) -> Labelled:
        """By the tagger with affixes, and the chunker on its tags."""
        tags = self.tag(words)
        chunks = self.chunker.tag(self._chunk_features(words, tags)) if self.chunker else []
        return Labelled(words, tags, chunks)

    def _tag_features(self, words: Words, affixes: bool, masked: int | None = None) -> crf.Features:
        """After Ratnaparkhi (1996), with lemmas."""
        return crf.joined(
            crf.window("word", [word.lower() for word in words]),
            ([f"as={w}", f"lemma={self._lemma(w)}", f"shape={crf.shape(w)}"] for w in words),
            (crf.affixes(w) if affixes and at != masked else [] for at, w in enumerate(words)),
        )

    def _chunk_features(self, words: Words, tags: Sequence[str]) -> crf.Features:
        """After Sha and Pereira (2003), with lemmas."""
        padded = ["<s>", "<s>", *tags, "</s>", "</s>"]
        triples = [" ".join(padded[at : at + 3]) for at in range(len(tags) + 2)]
        return crf.joined(
            crf.window("word", [word.lower() for word in words]),
            crf.window("tag", tags),
            ([f"lemma={self._lemma(word)}"] for word in words),
            ([f"tags{n}={triples[at + n]}" for n in range(3)] for at in range(len(tags))),
        )
