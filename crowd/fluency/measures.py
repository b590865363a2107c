"""What is measured of each correction."""

from typing import Any

from sacrebleu.metrics.ter import TER

_TER = TER()


def ter_signature() -> str:
    return str(TER(references=[[""]]).get_signature())


def type_token_ratio(text: str) -> float:
    """Of the words between spaces, without capitals or the punctuation around them."""
    words = [word for piece in text.casefold().split() if (word := _trimmed(piece))]
    return len(set(words)) / len(words) if words else 1


def _trimmed(piece: str) -> str:
    return piece.strip("".join(char for char in piece if not char.isalnum()))


def measure(original: str, correction: str) -> dict[str, Any]:
    """The original is TER's reference, so that its words are the denominator, as in the paper."""
    score = _TER.sentence_score(correction, [original])
    return {
        "edits": score.num_edits,
        "words": int(score.ref_length),
        "ttr_before": type_token_ratio(original),
        "ttr_after": type_token_ratio(correction),
    }
