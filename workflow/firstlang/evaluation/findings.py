"""Measure a corpus and compare its L1s, with personal details kept out of the result."""

from collections.abc import Mapping, Sequence

import pandas as pd

from firstlang.evaluation.names.redaction import Redactor
from firstlang.linguistics.findings import measure_all
from firstlang.linguistics.measures.catalog import own_measures
from firstlang.linguistics.measures.choosing import measures_for
from firstlang.linguistics.measures.counting import Material
from firstlang.linguistics.profiles import Profiles, profile_l1s
from firstlang.linguistics.sample import Sample
from firstlang.settings import Markers


def study_l1s(
    table: pd.DataFrame, material: Material, settings: Markers, queries: Mapping[str, str], mask: Sequence[str]
) -> Profiles:
    sample, language = Sample.of(table), material.language
    redactor = Redactor(material.texts, language, sample.l1_names, table["author"], mask)
    chosen = [*own_measures(queries, language), *measures_for(material, sample.prompts, redactor.may_show)]
    return profile_l1s(table, material, measure_all(material, chosen, sample), sample, settings, redactor)
