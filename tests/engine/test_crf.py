import pytest

from parsing.engine import crf

TAGGED = ["the/DT dog/NN can/MD run/VB", "the/DT can/NN can/MD rust/VB", "a/DT run/NN"]


def examples():
    for sentence in TAGGED * 3:
        words, tags = zip(*(pair.split("/") for pair in sentence.split()), strict=True)
        yield crf.window("word", words), tags


def test_it_learns_from_context_and_can_be_stored():
    shares = []
    tagger = crf.Crf(crf.train(examples(), shares.append).data)
    assert tagger.tag(crf.window("word", ["a", "can", "can", "run"])) == ["DT", "NN", "MD", "VB"]
    assert shares == sorted(shares) and 0 < shares[-1] <= 1


def test_training_can_be_stopped():
    def stop(share):
        if share:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        crf.train(examples(), stop)


def test_features():
    assert crf.shape("iPhone6s") == "aAa0a"
    assert crf.joined([crf.affixes("On")], [["x"]]) == [["pre=o", "pre=on", "suf=n", "suf=on", "x"]]
