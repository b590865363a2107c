import json

from parsing.engine.seen import seen_by, wording
from tests.trees import toy_treebank


def f1(treemend, parser, gold):
    tokens = treemend("convert", gold, "--to", "tokens").output
    parses = treemend("parse", "tokens", "--tokenized", "--parser", parser, tokens=tokens).output
    return json.loads(treemend("score", gold, "parses", "--json", parses=parses).output)["f1"]


def test_a_model_is_trained_and_then_taught_new_labels(treemend, tiny_encoder, tmp_path):
    files = {
        "first": "\n".join(toy_treebank() * 8),
        "second": "\n".join(toy_treebank(phrase="NEW") * 8),
    }
    options = ["--epochs", "12", "--rate", "0.003"]
    output = treemend(
        "train",
        "first",
        "--encoder",
        tiny_encoder,
        "--out",
        "a",
        "--dev",
        "first",
        *options,
        **files,
    ).output
    assert "F1 100.00" in output
    assert (f1(treemend, "a", "first"), f1(treemend, "a", "second") < 50) == (100, True)
    treemend("train", "second", "--parser", "a", "--out", "b", *options)
    assert f1(treemend, "b", "second") == 100
    assert {path.suffix for path in (tmp_path / "b").iterdir()} == {".json", ".onnx", ".txt"}
    assert wording(["Bo", "sees", "a", "ki", "."]) in seen_by(tmp_path / "b")
    assert b"site-packages" not in (tmp_path / "b/words.onnx").read_bytes()
    assert "not empty" in treemend("train", "first", "--parser", "a", "--out", "b").error


def test_the_shipped_weights_serve_for_training_too(tiny_encoder):
    import torch

    from parsing.engine.loading import SHIPPED, load_parser
    from parsing.engine.training.storage import load_model

    for language, words in ("en", "The dog runs ."), ("fr", "Le chien court ."):
        model = load_model(SHIPPED[language])
        batch = model.featuriser.batch([model.featuriser.encode(words.split())])
        tags = (
            model.network.words(*map(torch.from_numpy, batch))[0][1:-1].softmax(1).detach().numpy()
        )
        assert abs(tags - load_parser(language).chart(words.split()).tags).max() < 0.05


def test_without_pytorch_the_message_says_how_to_get_it(treemend, monkeypatch):
    monkeypatch.setattr("parsing.engine.loading.find_spec", lambda name: None)
    assert "scripts/install train" in treemend("train", "f", "--parser", "en", "--out", "a").error
    assert (
        "scripts/install benepar" in treemend("parse", "f", "--parser", "benepar:x", f="Hi").error
    )
