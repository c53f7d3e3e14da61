"""Jobs that obtain and read a corpus."""

from pathlib import Path

from firstlang.corpus.download import fetch_corpus
from firstlang.corpus.info import CorpusFiles
from firstlang.corpus.read import read_corpus
from firstlang.corpus.texts import context_for
from firstlang.files import write_json
from firstlang.settings import CorpusSettings


def fetch(name: str, cache: Path, receipt: Path) -> None:
    write_json(receipt, str(fetch_corpus(name, cache)))


def read(obtained: list[Path], path: Path, settings: CorpusSettings, table: CorpusFiles) -> list[Path | str]:
    context = context_for(settings, labelled=True)
    read_corpus(path, settings, context).save(table)
    return [path, *context.opened_files]
