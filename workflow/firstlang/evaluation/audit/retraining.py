"""The checks that train the system again. Each can run on its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from firstlang.annotation.annotator import Annotator
from firstlang.arrays import Array
from firstlang.corpus.corpus import Corpus
from firstlang.corpus.folds.design import Partition
from firstlang.corpus.folds.duplicates import copies
from firstlang.evaluation.audit import partitions
from firstlang.evaluation.audit.findings import Judge, Row, not_checked
from firstlang.evaluation.names.masking import Masker
from firstlang.patterns.documents import Documents
from firstlang.systems.crossval import cross_val_predict, extract
from firstlang.systems.predictions import Predictions
from firstlang.systems.specs import Spec
from firstlang.systems.system import FeatureSet
from firstlang.tagging.tokens import Tokens

ENOUGH_TEXTS = 3000  # to score; with these, a paired test shows a gap of two points


@dataclass
class Retraining:
    spec: Spec
    corpus: Corpus
    documents: Documents
    judge: Judge

    @cached_property
    def features(self) -> FeatureSet:
        return extract(self.spec, self.documents)

    def unseen_prompts(self) -> list[Row]:
        judge, prompts = self.judge, self.corpus.table["prompt"]
        rows = judge.ordinary.rows[(prompts != "").to_numpy()[judge.ordinary.rows]]
        codes = prompts.factorize(sort=True)[0]
        distinct = len(np.unique(codes[rows]))
        if distinct < 2:
            return [not_checked("unseen-prompts", "the corpus does not record more than one prompt")]
        if distinct == len(set(zip(codes[rows].tolist(), judge.design.groups[rows].tolist(), strict=True))):
            return [not_checked("unseen-prompts", "no two writers share a prompt")]
        held_out, controls = partitions.unseen_prompts(judge.design, codes, rows, judge.seed)
        if not held_out:
            return [not_checked("unseen-prompts", "too few writers are left to train on")]
        unseen, control = (self._train(self.features, _enough(parts)) for parts in (held_out, controls))
        warn = judge.beats(control, unseen)
        verdict = "so part of its score is topic and not language" if warn else "which is no clear loss"
        finding = (
            f"On prompts it has never seen the system gets {unseen.accuracy:.1%}, against {control.accuracy:.1%} "
            f"on familiar ones after training on as many texts, {verdict}."
        )
        if judge.beats(unseen.best_constant(), unseen):
            finding += " That is worse than guessing: the L1s wrote on different prompts, so new topics mislead it."
        size = np.mean([len(part.train) for part in controls])
        yardstick = f"This is the yardstick for unseen prompts: familiar prompts, and about {size:,.0f} training texts."
        return [
            judge.row("unseen-prompts", unseen, warn, finding),
            judge.row("unseen-prompts-control", control, False, yardstick),
        ]

    def ignoring_authors(self) -> Row:
        judge, design, usual = self.judge, self.judge.design, self.judge.ordinary
        if not self.corpus.info.has_authors:
            return not_checked("ignoring-authors", "the corpus does not say who wrote each text")
        if np.bincount(design.authors[usual.rows]).max() == 1:
            return not_checked("ignoring-authors", "every writer has only one text")
        # Copies stay together, so that they are not blamed on the authors.
        texts, count = copies(self.corpus.table["text"].tolist()), len(design.partitions("cv"))
        outcome = self._train(
            self.features, _enough(partitions.folds_by(texts, design.labels, usual.rows, count, judge.seed))
        )
        usual = usual.take(np.isin(usual.rows, outcome.rows))
        warn = judge.beats(outcome, usual)
        verdict = (
            "so the system recognises writers, and a score from such folds would flatter it"
            if warn
            else "which is no clear gain"
        )
        finding = (
            f"Folds that ignore who wrote each text give {outcome.accuracy:.1%} in place of {usual.accuracy:.1%}, "
            f"{verdict}."
        )
        return judge.row("ignoring-authors", outcome, warn, finding)

    def shuffled_labels(self) -> Row:
        judge, rows = self.judge, self.judge.ordinary.rows
        labels = partitions.shuffled_labels(judge.design, rows, judge.seed)
        # Two folds score every text for the price of one fit, and a leak needs no large training set to show.
        outcome = self._train(
            self.features, _enough(partitions.folds_by(judge.design.groups, labels, rows, 2, judge.seed)), labels
        )
        guessing = outcome.best_constant()
        warn = judge.beats(outcome, guessing)
        verdict = "so the answers leak into training and no score can be trusted" if warn else "so no leak shows"
        finding = (
            f"With the L1s shuffled among the writers the system gets {outcome.accuracy:.1%}, "
            f"where guessing gets up to {guessing.accuracy:.1%}, {verdict}."
        )
        if judge.beats(guessing, outcome):
            finding += " It is lower because, with nothing to learn, the system also names the rarer L1s."
        return judge.row("shuffled-labels", outcome, warn, finding)

    def masked(self, extra_words: Sequence[str], annotators: Mapping[str, Annotator]) -> Row:
        judge, usual, documents, texts = self.judge, self.judge.ordinary, self.documents, self.documents.texts
        masker = Masker(documents.language, judge.design.classes, extra_words)
        masked = masker.documents(documents, annotators)
        changed = np.mean([masked.texts[row] != texts[row] for row in usual.rows])
        # Tags can mark a name that the text alone does not.
        if not changed and not any(isinstance(each, Tokens) for each in documents.annotations.values()):
            finding = "No name, place, nationality or language was recognised in the texts, so none was masked."
            return judge.row("masked", usual, False, finding)
        outcome = self._train(extract(self.spec, masked), _enough(judge.design.partitions("cv")))
        usual = usual.take(np.isin(usual.rows, outcome.rows))
        warn = judge.beats(usual, outcome)
        finding = (
            f"With names, places, nationalities and languages masked, in {changed:.0%} of the texts, "
            f"the system gets {outcome.accuracy:.1%} in place of {usual.accuracy:.1%}, "
            f"{'so part of its score comes from them' if warn else 'which is no clear loss'}."
        )
        return judge.row("masked", outcome, warn, finding)

    def _train(self, features: FeatureSet, parts: list[Partition], labels: Array | None = None) -> Predictions:
        design = self.judge.design
        labels = design.labels if labels is None else labels
        return cross_val_predict(self.spec, features, labels, design.authors, parts)


def _enough(parts: list[Partition]) -> list[Partition]:
    """Keep the first partitions, until they score enough texts. Each still trains on all of its own."""
    return parts[: np.searchsorted(np.cumsum([len(part.test) for part in parts]), ENOUGH_TEXTS) + 1]
