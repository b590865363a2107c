import os
import string
import uuid
from contextlib import closing
from pathlib import Path

import psycopg2
import pytest
from hypothesis import settings

from benchmarks import benepar_model
from parsing.engine.loading import missing_extra
from tests.support import missing

settings.register_profile(
    "seeded", derandomize=True, max_examples=150, deadline=None, database=None
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    """The folder of outside corpora."""
    folder = os.environ.get("TREEMEND_CORPORA", "")
    if not folder or not Path(folder).is_dir():
        missing("TREEMEND_CORPORA does not name the folder of corpora")
    return Path(folder)


@pytest.fixture
def servers():
    """The settings for a new PostgreSQL database and for Redis."""
    postgres, redis = (os.environ.get(f"TREEMEND_TEST_{name}") for name in ("POSTGRES", "REDIS"))
    if not (postgres and redis):
        missing(
            "TREEMEND_TEST_POSTGRES and TREEMEND_TEST_REDIS are not set: see scripts/with-servers"
        )
    name = f"treemend_{uuid.uuid4().hex}"
    with closing(psycopg2.connect(postgres)) as connection:
        connection.autocommit = True
        connection.cursor().execute(f"CREATE DATABASE {name}")
        yield {"DATABASE_URL": f"{postgres.rpartition('/')[0]}/{name}", "REDIS_URL": redis}
        connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of an untrained BERT that is quick to train, with a vocabulary of characters."""
    if advice := missing_extra("train"):
        missing(advice)
    import torch
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
    from transformers import BertConfig, BertModel, BertTokenizerFast

    letters = string.ascii_lowercase + string.digits + string.punctuation
    pieces = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *letters,
        *(f"##{char}" for char in letters),
    ]
    tokenizer = Tokenizer(
        models.WordPiece({piece: at for at, piece in enumerate(pieces)}, unk_token="[UNK]")
    )
    tokenizer.normalizer, tokenizer.pre_tokenizer = (
        normalizers.BertNormalizer(),
        pre_tokenizers.BertPreTokenizer(),
    )
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    folder = tmp_path_factory.mktemp("encoder")
    BertTokenizerFast(tokenizer_object=tokenizer, model_max_length=512).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {
        "hidden_size": 32,
        "intermediate_size": 64,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
    }
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tiny_benepar(tiny_encoder, tmp_path_factory):
    """The folder of a small untrained model, made by benepar's own code."""
    if advice := missing_extra("benepar"):
        missing(advice)
    folder = tmp_path_factory.mktemp("benepar") / "tiny"
    sizes = {"d_model": 32, "num_layers": 1, "num_heads": 2, "d_kv": 8, "d_ff": 32}
    benepar_model.build(
        folder, str(tiny_encoder), ["NP", "S", "S::VP", "ZP"], ["DT", "NN", "VBZ"], **sizes
    )
    return folder
