"""What is measured of each correction."""

from functools import cache
from typing import Any


@cache
def _ter() -> Any:
    from sacrebleu.metrics.ter import TER  # slow to import, and every command would wait for it

    return TER(references=[[""]])  # it has a signature once it knows that there is one reference


def ter_signature() -> str:
    return str(_ter().get_signature())


def type_token_ratio(text: str) -> float:
    """Of the words between spaces, without capitals or the punctuation around them."""
    words = [word for piece in text.casefold().split() if (word := _trimmed(piece))]
    return len(set(words)) / len(words) if words else 1


def _trimmed(piece: str) -> str:
    return piece.strip("".join(char for char in piece if not char.isalnum()))


def measure(original: str, correction: str) -> dict[str, Any]:
    """The original is TER's reference, so that its words are the denominator, as in the paper."""
    score = _ter().sentence_score(correction, [original])
    return {
        "edits": score.num_edits,
        "words": int(score.ref_length),
        "ttr_before": type_token_ratio(original),
        "ttr_after": type_token_ratio(correction),
    }
