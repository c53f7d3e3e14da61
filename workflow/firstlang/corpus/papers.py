"""Whether a corpus is the very one that a paper used, so that the published figures may stand beside ours."""

from typing import Literal

import pandas as pd

from firstlang.corpus.info import INLI, LDC, NLI_2013
from firstlang.corpus.submission import TASK_CODES

TOEFL11_L1S = ["ARA", "CHI", "FRE", "GER", "HIN", "ITA", "JPN", "KOR", "SPA", "TEL", "TUR"]
TOEFL11_SPLITS = {"train": 900, "dev": 100, "test": 100}  # texts of each L1
INLI_TRAIN = {"BE": 202, "HI": 211, "KA": 203, "MA": 200, "TA": 207, "TE": 210}
INLI_TEST_SIZE = 783


def paper_of(corpus_format: str, table: pd.DataFrame) -> Literal["cuni", "mangalore"] | None:
    l1s, splits = table["l1"], table["split"]
    if corpus_format in (LDC, NLI_2013):
        sizes = {(l1, split): size for l1 in TOEFL11_L1S for split, size in TOEFL11_SPLITS.items()}
        return "cuni" if table.groupby([l1s.replace(TASK_CODES), splits]).size().to_dict() == sizes else None
    if corpus_format == INLI and l1s[splits != "test"].value_counts().to_dict() == INLI_TRAIN:
        test = l1s[splits == "test"]
        return "mangalore" if len(test) == INLI_TEST_SIZE and test.isin(INLI_TRAIN).all() else None
    return None
