"""An untrained benepar model with the architecture of `benepar_en3`, as a model folder.

Speed and memory do not depend on what the upper layers have learnt.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

EN3 = {"d_model": 1024, "num_layers": 2, "num_heads": 8, "d_kv": 64, "d_ff": 2048}


def build(
    folder: Path, encoder: str, chains: Sequence[str], tags: Sequence[str], **sizes: int
) -> Any:
    import torch
    from benepar.nkutil import HParams
    from benepar.parse_chart import ChartParser

    torch.manual_seed(0)
    dropouts = ("morpho_emb", "relu", "residual", "attention")
    hparams = HParams(
        use_chars_lstm=False,
        use_pretrained=True,
        pretrained_model=encoder,
        use_encoder=True,
        encoder_max_len=512,
        d_label_hidden=256,
        d_tag_hidden=256,
        predict_tags=True,
        tag_loss_scale=5.0,
        force_root_constituent=True,
        **{f"{name}_dropout": 0.0 for name in dropouts},
        **(EN3 | sizes),
    )
    numbered = [
        {name: at for at, name in enumerate(names)} for names in (["UNK", *tags], ["", *chains])
    ]
    parser = ChartParser(*numbered, None, hparams)
    save(parser, folder)
    return parser


def save(parser: Any, folder: Path) -> None:
    import torch

    parser.pretrained_model.config.benepar = parser.config
    parser.pretrained_model.config.save_pretrained(folder)
    parser.retokenizer.tokenizer.save_pretrained(folder)
    torch.save(parser.state_dict(), folder / "benepar_model.bin")
