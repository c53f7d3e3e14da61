"""The texts on which L1s are compared, with what is allowed for."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from firstlang.arrays import Array
from firstlang.corpus.corpus import writers
from firstlang.corpus.folds.duplicates import copies
from firstlang.linguistics.contrasts import Comparison

# A feature is tested if one writer in 25 uses it, within these limits. A rarer one could be a quotation, and would
# seldom pass while making the correction harsher for all the others.
FEWEST_WRITERS = (5, 20)
# Prompts with fewer writers share one term. A term for each would use up their texts, and so few cannot shift an L1.
FEWEST_ON_PROMPT = 5


@dataclass(frozen=True)
class Sample:
    """Each array has a code for every text of the corpus, and each code is a place in the list of that name."""

    rows: Array  # those outside the test split, with one of any identical texts
    labels: Array
    authors: Array
    prompts: Array
    levels: Array
    l1_names: list[str]
    prompt_names: list[str]
    level_names: list[str]

    @classmethod
    def of(cls, table: pd.DataFrame) -> Self:
        rows = np.flatnonzero(table["split"] != "test")
        rows = np.sort(rows[np.unique(copies(table["text"].iloc[rows].tolist()), return_index=True)[1]])
        (labels, l1s), (prompts, prompt_names), (levels, level_names) = (
            table[name].factorize(sort=True) for name in ("l1", "prompt", "proficiency")
        )
        authors = writers(table).factorize()[0]
        return cls(rows, labels, authors, prompts, levels, list(l1s), list(prompt_names), list(level_names))

    @property
    def fewest_writers(self) -> int:
        return int(np.clip(len(np.unique(self.authors[self.rows])) // 25, *FEWEST_WRITERS))

    def comparison(self, rows: Array, lengths: Array, allows_for_prompt: bool = True) -> Comparison:
        prompts, authors = self.prompts[rows], self.authors[rows]
        writers_on = np.bincount(np.unique(prompts.astype(np.int64) << 32 | authors) >> 32)
        terms = np.where((writers_on[prompts] >= FEWEST_ON_PROMPT) & allows_for_prompt, prompts, -1)
        return Comparison(terms, self.levels[rows], lengths[rows], authors)
