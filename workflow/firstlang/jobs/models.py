"""Jobs that work on a trained system: save it as a model, list its features, or try it on another corpus."""

from pathlib import Path

import numpy as np

from firstlang import state
from firstlang.corpus.folds.design import Design
from firstlang.jobs.loading import load_annotator, load_column, load_documents, load_info, load_redactor
from firstlang.jobs.training import load_features
from firstlang.results import Results
from firstlang.spreadsheet import write_csv
from firstlang.systems.explanation import list_features
from firstlang.systems.familiarity import Familiarity
from firstlang.systems.model import Manifest, Model
from firstlang.systems.recipes import Recipe, sources_of
from firstlang.systems.system import System, Vote, features_for, system_from


def _assembled(results: Results, system: str, recipe: Recipe) -> System | Vote:
    if "members" not in recipe:
        return state.load(results.fitted(system))
    return Vote([_assembled(results, *member) for member in recipe["members"].items()], recipe["weights"])


def save_model(results: Results, system: str, recipe: Recipe) -> None:
    design, info, texts = Design.load(results.design), load_info(results), load_column(results, "text")
    rows = design.partitions("all")[0].train
    fitted, labels = _assembled(results, system, recipe), np.unique(design.labels[rows])
    for member in fitted.systems():  # the model knows no label that only the test split has
        member.classes_ = np.searchsorted(labels, member.classes_)
    manifest = Manifest(
        system,
        recipe,
        [design.classes[label] for label in labels],
        info.language,
        {"name": results.root.name, "texts": len(rows), "fingerprint": info.fingerprint, "synthetic": info.synthetic},
        float(np.median([len(texts[row]) for row in rows])),
        info.pretokenized,
    )
    familiarity = Familiarity.fit([texts[row] for row in rows], design.authors[rows])
    Model(manifest, fitted, load_annotator(results, sources_of(recipe)), familiarity).save(results.model(system))


def write_feature_list(results: Results, system: str, recipe: Recipe, mask: list[str]) -> None:
    design = Design.load(results.design)
    documents = load_redactor(results, design.classes, mask).documents(load_documents(results, sources_of(recipe)))
    features, rows = load_features(results, recipe, [], "test"), design.partitions("all")[0].train
    found = list_features(_assembled(results, system, recipe), documents, features, rows, design.labels)
    lines = (
        (pattern, name, texts, round(gain, 6), design.classes[label]) for pattern, name, texts, gain, label in found
    )
    write_csv(results.feature_list(system), ["pattern", "feature", "texts", "gain", "commonest_in"], lines)


def transfer(
    results: Results, other: str, system: str, recipe: Recipe, labels: dict[str, str], tagged: str | None
) -> None:
    from firstlang.corpus.corpus import Corpus
    from firstlang.evaluation.transfer import shared_rows
    from firstlang.tagging.conllu import ConlluFile

    design = Design.load(results.design)
    rows, scored = shared_rows(Corpus.load(results.corpus), design, Corpus.load(results.other_corpus(other)), labels)
    ids, texts = scored["id"].tolist(), scored["text"].tolist()
    tags = ConlluFile.read(Path(tagged)).tokens_of(ids, texts) if tagged else None
    documents = load_annotator(results, sources_of(recipe)).documents(texts, sources_of(recipe), tags)
    fitted = system_from(recipe).fit(load_features(results, recipe, [], "test"), rows, design.labels, design.authors)
    features = features_for(recipe, documents)
    predicted = fitted.predict(features, np.arange(len(texts)), len(design.classes)).predicted
    state.save(results.transferred(other, system)["npz"], predicted)
    lines = zip(ids, scored["l1"], (design.classes[label] for label in predicted), strict=True)
    write_csv(results.transferred(other, system)["csv"], ["id", "l1", "predicted"], lines)
