"""The `treemend` command. File commands start without Django; all others are Django's."""

import argparse
import gc
import io
import os
import sys
from importlib import import_module

from treebank.syntax.errors import InputError

FILE_COMMANDS = {
    "tokenize": "split text into sentences and tokens",
    "parse": "parse text into trees",
    "mark": "make marked trees from a text and its correction",
    "search": "search files of trees with a Tregex pattern",
    "score": "score trees against gold trees with Parseval",
    "convert": "write trees in another format or view",
    "complexity": "count L2SCA’s structures and measures in a file of trees",
    "examples": "rank a text’s sentences as examples of a word",
    "train": "train a parser",
    "study": "run a study on files of trees or on a project",
}
SITE_COMMANDS = {
    "serve": "run the site and a worker",
    "worker": "run a worker alone",
    "demo": "load the demo project",
    "import": "import texts, trees or corrections into a project",
    "export": "write a project's trees to a file",
    "archive": "write a whole project to one file",
    "unarchive": "make a project from such a file",
    "backup": "write the whole site to one file",
    "restore": "fill an empty site from such a file",
    "changepassword": "set a user's password",
}


def main() -> None:
    name = sys.argv[1] if len(sys.argv) > 1 else "--help"
    if name in FILE_COMMANDS:
        _run_file_command(name, sys.argv[2:])
    elif name in ("-h", "--help"):
        print("usage: treemend COMMAND [--help] ...\n")
        for command, purpose in (SITE_COMMANDS | FILE_COMMANDS).items():
            print(f"  {command:16}{purpose}")
        print("\n`treemend help` lists Django's commands too.")
    elif name == "--version":
        print(import_module("importlib.metadata").version("treemend"))
    else:
        run_site_command(sys.argv[1:])


def run_site_command(arguments: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "treemend.settings")
    from django.core.management import execute_from_command_line
    from django.db import DatabaseError

    try:
        execute_from_command_line(["treemend", *arguments])
    except DatabaseError as error:
        sys.exit(f"treemend: the database cannot be used (`treemend serve` sets it up): {error}")


def _run_file_command(name: str, arguments: list[str]) -> None:
    command = import_module(f"treemend.commands.{name}")
    parser = argparse.ArgumentParser(f"treemend {name}", description=command.__doc__)
    command.add_arguments(parser)
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.set_threshold(1_000_000)  # trees hold no cycles, and looking for some is slow
    try:
        command.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has all it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except InputError as error:
        sys.exit(f"treemend {name}: {error}")
    except OSError as error:
        sys.exit(f"treemend {name}: {error.filename or 'output'}: {error.strerror or error}")
    except KeyboardInterrupt:
        sys.exit(130)
