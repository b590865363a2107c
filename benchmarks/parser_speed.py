"""Parsing speed and memory beside benepar's, in one run: python -m benchmarks.parser_speed"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path
from urllib.request import Request, urlopen

from benchmarks import benepar_model
from benchmarks.common import TREEMEND, raw_text, timed
from parsing.engine.loading import load_parser
from tests.site import PASSWORD, environment, running_site

WORDS = 40_000
SENTENCE = "I put in a new driver last night , but now my PC is slow and it has no sound".split()


def one_sentence(parse) -> float:
    def once() -> float:
        start = time.perf_counter()
        parse(SENTENCE)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(30))


def build_benepar(folder: str) -> None:
    ours = load_parser("en")
    benepar_model.build(
        Path(folder), "google-t5/t5-small", ["::".join(c) for c in ours.chains[1:]], ours.tags
    )


def run_benepar(folder: str, tokens: str) -> None:
    """Its parsing loop alone, at its best: sorted by length, in batches of 16."""
    import benepar

    warnings.simplefilter("ignore")
    parser = benepar.Parser(folder, batch_size=16)
    sentences = sorted(map(str.split, Path(tokens).read_text("utf-8").splitlines()), key=len)
    start = time.perf_counter()
    list(parser.parse_sents(benepar.InputSentence(words=words) for words in sentences))
    seconds = time.perf_counter() - start
    print(seconds, one_sentence(lambda words: parser.parse(benepar.InputSentence(words=words))))


def through_the_site(folder: Path, text: str) -> float:
    """From the start of an upload until the worker, which has yet to load the model, is done."""
    with running_site(folder) as site:
        env = environment(folder, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        account = ["createsuperuser", "--noinput", "--username", "lead", "--email", "", "-v0"]
        subprocess.run([*TREEMEND, *account], env=env, check=True)
        headers = {"Content-Type": "application/json"}

        def call(path, data=None):
            body = json.dumps(data).encode() if data else None
            return json.load(urlopen(Request(f"{site.url}/api/{path}", body, headers)))

        headers["Authorization"] = (
            "Token " + call("token/", {"username": "lead", "password": PASSWORD})["token"]
        )
        call("projects/", {"name": "Speed"})
        time.sleep(3)  # for the worker to start
        start = time.perf_counter()
        call("projects/1/documents/", {"text": text})
        while (job := call("projects/1/jobs/")["results"][0])["state"] != "done":
            assert not job["error"], job
            time.sleep(0.05 if job["done"] > 0.8 * job["total"] > 0 else 0.7)  # as the page polls
        return time.perf_counter() - start


def main(folder: Path) -> None:
    runs, sizes = {}, {}
    for language, pattern in ("en", "ud-english-ewt/train-answers*"), ("fr", "ud-french-*/*.gz"):
        raw, tokens = folder / f"{language}.txt", folder / f"{language}.tokens"
        raw.write_text(raw_text(pattern, WORDS + 2000), "utf-8")
        tokens.write_text(timed(*TREEMEND, "tokenize", raw, "--language", language).output, "utf-8")
        sizes[language] = words = len(tokens.read_text("utf-8").split())
        for name, arguments in ("tokenized", [tokens, "--tokenized"]), ("raw", [raw]):
            runs[language, name] = run = timed(
                *TREEMEND, "parse", *arguments, "--language", language
            )
            print(f"{language} {name}, {words} words: {words / run.seconds:.0f} words/s,", end=" ")
            print(f"{run.megabytes:.0f} MB, first tree after {run.first_line:.2f} s")
    site = through_the_site(folder, (folder / "en.txt").read_text("utf-8"))
    print(f"upload and worker: {sizes['en'] / site:.0f} words/s,", end=" ")
    print(f"{runs['en', 'tokenized'].seconds / site:.2f} of the tokenized command's")

    script = [sys.executable, "-m", __spec__.name]
    timed(*script, "build", folder / "benepar")
    theirs, ours = (
        timed(*script, "run", folder / "benepar", folder / "en.tokens"),
        runs["en", "tokenized"],
    )
    loop, their_sentence = map(float, theirs.output.split())
    our_sentence = one_sentence(load_parser("en").parse)
    print(f"benepar: {sizes['en'] / loop:.0f} words/s, {theirs.megabytes:.0f} MB")
    print(f"20 words: {1000 * our_sentence:.1f} ms against {1000 * their_sentence:.1f} ms")
    print(
        f"ratios: speed {loop / ours.seconds:.1f}, memory {ours.megabytes / theirs.megabytes:.2f},",
        end=" ",
    )
    print(f"one sentence {our_sentence / their_sentence:.2f}")


if __name__ == "__main__":
    if sys.argv[1:]:
        {"build": build_benepar, "run": run_benepar}[sys.argv[1]](*sys.argv[2:])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch))
