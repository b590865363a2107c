"""The process that `crf.train` starts. It prints the number of each iteration."""

import os
import sys
from pathlib import Path
from typing import Any

import msgspec
import pycrfsuite


class _Trainer(pycrfsuite.BaseTrainer):  # type: ignore[misc]
    done = 0

    def message(self, text: str) -> None:
        if "***** Iteration" in text:
            self.done += 1
            try:
                print(self.done, flush=True)
            except OSError:  # nobody waits for the model any more
                os._exit(1)


def main(data: str, model: str, iterations: str, l1: str, l2: str) -> None:
    settings: dict[str, Any] = {"max_iterations": int(iterations), "c1": float(l1), "c2": float(l2)}
    trainer = _Trainer("lbfgs", settings)
    with Path(data).open("rb") as lines:
        for line in lines:
            trainer.append(*msgspec.json.decode(line))
    trainer.train(model)


if __name__ == "__main__":
    main(*sys.argv[1:])
