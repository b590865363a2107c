"""benepar, the Berkeley Neural Parser, as a backend. Needs the `benepar` extra."""

import hashlib
import io
import json
import threading
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import benepar
import numpy as np
import torch
from benepar.integrations.downloader import locate_model
from benepar.nkutil import HParams
from benepar.parse_chart import ChartParser
from benepar.ptb_unescape import guess_space_after

from parsing.engine.features import Ints, plain, spans_of
from parsing.engine.loading import PUBLISHED_BENEPAR
from parsing.engine.parser import Floats, Parser
from treebank.syntax.errors import InputError
from treebank.syntax.tree import category

MAX_WORDS = 200  # benepar holds a vector for each pair of words, so longer sentences go in pieces
MAX_SUBWORDS = 500  # its limit is 512


class BeneparParser(Parser):
    """Gives the tree that benepar itself would. Its confidences are not calibrated."""

    def __init__(self, name: str) -> None:
        folder = _locate(name)
        try:
            self._model = _load(folder)
            with (folder / "benepar_model.bin").open("rb") as weights:
                digest = hashlib.file_digest(weights, "sha256").hexdigest()[:8]
        except Exception as error:  # torch and transformers raise all kinds
            raise InputError(
                f"this benepar model cannot be loaded: {error}", source=name
            ) from error
        if not self._model.tag_from_index:
            raise InputError("this benepar model does not predict POS tags", source=name)
        labels, tags = self._model.decoder.label_from_index, self._model.tag_from_index
        super().__init__(
            f"{folder.name}-{digest}",
            [category(tags.get(at, "UNK")) for at in range(max(tags) + 1)],
            [(), *(tuple(map(category, labels[at].split("::"))) for at in range(1, len(labels)))],
        )
        self._tokenising = threading.Lock()  # its tokenizer is not safe to share

    def _worth(self, chains: Floats) -> Floats:
        scores: Floats = np.log(np.maximum(chains, 1e-37))
        return scores - scores[:, :1]

    def _probabilities(self, words: Sequence[str]) -> tuple[Floats, Iterable[tuple[Ints, Floats]]]:
        tags, parts, start = [], [], 0
        for length, batch in self._pieces(words):
            with torch.no_grad():
                span_scores, tag_scores = self._model(batch)
            spans = spans_of(length)
            tags.append(tag_scores[0, 1 : length + 1].softmax(-1).numpy())
            parts.append(
                (spans + start, span_scores[0].softmax(-1).numpy()[spans[0], spans[1] - 1])
            )
            start += length
        if len(parts) > 1:  # the whole takes the label of its first piece
            whole = len(tags[0]) - 1
            parts.append((np.array([[0], [len(words)]]), parts[0][1][whole : whole + 1]))
        return np.concatenate(tags), parts

    def _pieces(self, words: Sequence[str]) -> Iterator[tuple[int, Any]]:
        """The sentence as benepar's input: whole if it fits, or else in halves."""
        with self._tokenising:
            subwords = self._model.retokenizer.tokenizer.tokenize
            # benepar crashes on a word, such as a zero-width space, that has no subword of its own.
            readable = [w if "".join(subwords(w)).strip("▁Ġ") else "_" for w in map(plain, words)]
            batch = None
            if (
                len(words) <= MAX_WORDS
                and sum(len(subwords(word)) + 1 for word in readable) < MAX_SUBWORDS
            ):
                spaces = guess_space_after(readable, for_english="VP" in self.labels)
                sentence = benepar.InputSentence(words=readable, space_after=spaces)
                batch = self._model.pad_encoded([self._model.encode(sentence)])
        if batch is not None:
            yield len(words), batch
        elif len(words) == 1:
            yield from self._pieces(["_"])
        else:
            yield from self._pieces(words[: len(words) // 2])
            yield from self._pieces(words[len(words) // 2 :])


def _locate(name: str) -> Path:
    """A model's folder. A published one is downloaded to NLTK's data folder if need be."""
    try:
        return Path(locate_model(name))
    except LookupError:
        if name not in PUBLISHED_BENEPAR:
            known = ", ".join(PUBLISHED_BENEPAR)
            raise InputError(f"“{name}” is neither a folder nor one of {known}") from None
    said = io.StringIO()
    if not benepar.download(
        name, quiet=True, print_error_to=said
    ):  # it returns, and does not raise
        cause = " ".join(said.getvalue().replace("[nltk_data]", "").split())
        raise InputError(
            f"{name} could not be downloaded. Does this machine reach the internet? {cause}"
        )
    return Path(locate_model(name))


def _load(folder: Path) -> Any:
    """As `ChartParser.from_trained`, but unpickles only tensors, and reads older checkpoints."""
    config = json.loads((folder / "config.json").read_text("utf-8"))["benepar"]
    config["hparams"] = HParams(**{"force_root_constituent": True} | config["hparams"])
    model = ChartParser(**config, pretrained_model_path=str(folder))
    weights = torch.load(folder / "benepar_model.bin", map_location="cpu", weights_only=True)
    model.load_state_dict(
        {key: w for key, w in weights.items() if not key.endswith("position_ids")}
    )
    model.retokenizer.tokenizer.deprecation_warnings["Asking-to-pad-a-fast-tokenizer"] = True
    return model.eval()
