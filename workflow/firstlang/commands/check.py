"""`firstlang check`: how a corpus is understood, and what a run would download."""

from argparse import Namespace
from pathlib import Path

from firstlang.annotation.annotator import Texts
from firstlang.annotation.registry import ANNOTATORS, with_their_needs
from firstlang.commands.options import overrides
from firstlang.commands.plan import analysis, scored_systems, settings_here
from firstlang.corpus.download import KNOWN, cached_path
from firstlang.corpus.folds.making import make_design
from firstlang.corpus.read import read_corpus
from firstlang.corpus.summary import describe
from firstlang.settings import Settings
from firstlang.systems.named import Systems
from firstlang.systems.specs import sources_of


def check(options: Namespace) -> None:
    settings = settings_here(overrides(options) | {"corpus": options.corpus})
    path = Path(settings.corpus)
    if options.corpus in KNOWN and not path.exists():
        known, path = KNOWN[options.corpus], cached_path(options.corpus, settings.cache_folder())
        if not path.exists():
            print(f"A run would download {known.file} ({known.size / 1e6:.0f} MB) to {path.parent}.\n{known.licence}")
            return
    if options.corpus == "demo" and not path.exists():
        print("The demo corpus is synthetic. A run writes it to results/demo/corpus; check that folder.")
        return
    print(_description(path, settings))


def _description(path: Path, settings: Settings) -> str:
    corpus, drawn = read_corpus(path, settings.corpus_settings()), settings.cross_validation
    design = make_design(corpus, drawn.folds, 1, settings.seed, Path(settings.folds) if settings.folds else None)
    systems, texts = Systems(settings), Texts(settings.language, has_tags=corpus.info.has_tags)
    sources = {source for name in scored_systems(settings) for source in sources_of(systems.get(name))}
    used = with_their_needs(sources | analysis(settings))
    downloads = filter(None, (ANNOTATORS[name].load().download_needed(settings, texts) for name in used))
    wanted = "\n  ".join(downloads) or "nothing"
    return f"{describe(corpus)}\n\nFolds\n  {design.folds_origin}\n\nA run would download\n  {wanted}"
