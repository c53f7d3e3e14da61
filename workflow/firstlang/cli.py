"""The `firstlang` command. Each subcommand imports what it needs, so that --help answers at once."""

import argparse
import os
import sys
from collections.abc import Sequence

from firstlang.errors import INTERRUPTED, UserError, explained

SETTINGS_HELP = "settings, such as text_column=essay or reading.encoding=cp1251"
QUERY_HELP = """plain words, a measure's name, or a query such as '[lemma="be"] [pos="ADJ"]'"""


def count(text: str) -> int:
    if not 0 <= int(text) < 2**31:
        raise ValueError(text)
    return int(text)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="firstlang", description="Identify a writer's first language from their writing."
    )
    top.add_argument("--version", action="store_true", help="print the version")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    commands.add_parser(
        "run",
        help="run the workflow in this folder",
        usage="firstlang run [TARGET ...] [--cores N] [--profile slurm] [--config corpus=PATH ...]",
        description="Run the workflow, and write results/NAME in this folder. The targets are all (the default), cuni, "
        "mangalore, stack, audit, markers, experiments, or any file under results/. Every option of snakemake works.",
    )
    check = commands.add_parser("check", help="show how a corpus is understood")
    check.add_argument("corpus", help="a table or a folder")
    search = commands.add_parser("search", help="show a query's rates by L1, and its concordance lines")
    search.add_argument("corpus", help="a table or a folder")
    search.add_argument("query", help=QUERY_HELP)
    search.add_argument("--l1", help="show only this L1's lines")
    search.add_argument("--lines", type=count, metavar="N", help="by default 40 as text, and all in a file")
    search.add_argument("--context", type=count, default=8, metavar="N", help="tokens on each side; by default 8")
    search.add_argument("--sort", choices=["left", "match", "right"], help="order the lines by this part")
    search.add_argument("-o", "--output", metavar="FILE", help="by default, standard output")
    search.add_argument("--format", choices=["text", "csv", "jsonl"], help="by default text, or as FILE ends")
    predict = commands.add_parser("predict", help="label new texts with a saved model")
    predict.add_argument("model", help="such as results/NAME/models/stack")
    predict.add_argument(
        "input", nargs="?", default="-", help="a table, a folder, a text file, or - for standard input"
    )
    predict.add_argument("-o", "--output", metavar="FILE", help="by default, standard output")
    predict.add_argument(
        "--format", choices=["csv", "jsonl", "html"], help="by default csv, or as FILE ends; html colours the evidence"
    )
    predict.add_argument("--by-author", action="store_true", help="give one answer for all of a writer's texts")
    predict.add_argument(
        "--explain", action="store_true", help="list the words and phrases of each text that weighed most"
    )
    predict.add_argument(
        "--tagged", metavar="FILE", help="CoNLL-U for the texts, if the model was trained on such tags"
    )
    for command in (check, search, predict):
        command.add_argument(
            "--config", nargs="+", action="extend", default=[], metavar="KEY=VALUE", help=SETTINGS_HELP
        )
        command.add_argument("--configfile", metavar="FILE", help="settings in YAML")
    return top


def dispatch(arguments: Sequence[str]) -> None:
    if arguments[:1] == ["run"] and not {"-h", "--help"} & set(arguments):
        from firstlang.commands.run import run

        run(arguments[1:])
    options = parser().parse_args(arguments)
    if options.version:
        from importlib.metadata import version

        print(f"firstlang {version('firstlang')}")
    elif options.command == "check":
        from firstlang.commands.check import check

        check(options)
    elif options.command == "search":
        from firstlang.commands.search import search

        search(options)
    elif options.command == "predict":
        from firstlang.commands.predict import predict

        predict(options)
    else:
        parser().print_help()


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        with explained():
            dispatch(sys.argv[1:])
    except UserError as error:
        sys.exit(str(error))
    except BrokenPipeError:  # as in `firstlang predict ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        print(INTERRUPTED, file=sys.stderr)
        sys.exit(130)
