"""One run's method, in the paragraphs that an article needs."""

from importlib.metadata import version

from firstlang.corpus.language_names import english_name
from firstlang.corpus.names import listed
from firstlang.evaluation.audit.findings import NO_SIGN, NOT_CHECKED
from firstlang.report.references import Citations
from firstlang.report.study import Study, described
from firstlang.report.table import SYNTHETIC
from firstlang.systems.named import CUNI_SYSTEMS, MANGALORE_SYSTEMS

MOST_NAMED = 20  # L1s
AUDITED = {
    "prompt-only": "predicted the L1 from the prompt alone",
    "proficiency-only": "predicted it from the level alone",
    "length-only": "predicted it from a text's length alone",
    "unseen-prompts": "scored the system on prompts that it was not trained on",
    "masked": "trained it again with names and places masked",
    "shuffled-labels": "trained it with the L1s shuffled among the writers",
}


def methods(study: Study, citations: Citations) -> dict[str, str]:
    """Return the paragraphs by their headings."""
    parts = {
        "Corpus": _corpus,
        "Systems": _systems,
        "Evaluation": _evaluation,
        "Linguistic measures": _measures,
        "Software": _software,
    }
    return {heading: " ".join(filter(None, part(study, citations))) for heading, part in parts.items()}


def _corpus(study: Study, _: Citations) -> list[str]:
    *l1s, total = study.rows("corpus")
    l1s = [row for row in l1s if row["l1"] in study.names]
    writers = f" by {total['writers']:,} writers" if study.info.has_authors else ""
    sizes = listed(f"{study.names[row['l1']]} ({row['texts']:,} texts)" for row in l1s)
    splits = [f"{total[split]:,} in the {split} split" for split in ("train", "dev", "test") if total.get(split)]
    left_out = "; ".join(f"{row['reason']} ({row['texts']:,})" for row in study.rows("corpus-left-out"))
    design, language = study.settings["study"], english_name(study.info.language) or study.info.language
    return [
        f"The corpus, {study.name}, has {total['texts']:,} texts in {language}{writers}, "
        f"with a median length of {total['median_words']:,} words.",
        f"There are {len(l1s)} first languages (L1s){f': {sizes}' * (len(l1s) <= MOST_NAMED)}.",
        f"Of the texts, there are {listed(splits)}." * bool(splits),
        f"The L1s were matched on {listed(design['balance'])} by sampling." * bool(design["balance"]),
        f"Further texts were left out for these reasons: {left_out}." if left_out else "No text was left out.",
        "The corpus does not say who wrote each text, so each was taken to have its own writer."
        * (not study.info.has_authors),
        SYNTHETIC * study.info.synthetic,
    ]


def _systems(study: Study, citations: Citations) -> list[str]:
    found = [f"We compared {len(study.systems)} classifiers."]
    if {"stack", "stack-encoder"} & set(study.systems):
        found.append(
            "The system stack reads runs of characters, words, word shapes and punctuation. It combines ridge "
            "regression, naive Bayes and class centroids in a softmax regression, which is fitted to the scores of "
            "held-out writers."
        )
    if model := study.annotators.get("encoder"):
        works = {"FacebookAI/roberta-base": "liu2019", "FacebookAI/xlm-roberta-base": "conneau2019"}
        source = f" {citations.cite(works[name])}" if (name := model.partition("@")[0]) in works else ""
        user = "stack-encoder" if "stack-encoder" in study.systems else "One system"
        found.append(f"{user} also reads the texts with the frozen pretrained network {model}{source}.")
    if "vote" in study.systems:
        found.append(
            f"Four SVMs on n-grams of lemmas and tags ({listed(list(CUNI_SYSTEMS)[1:])}) and their vote follow "
            f"{citations.cite('hladka2013', True)}."
        )
    found.append(
        f"An SVM and an ensemble on words ({listed(MANGALORE_SYSTEMS)}) follow {citations.cite('nayel2017', True)}."
    )
    told = ("stack", "stack-encoder", *CUNI_SYSTEMS, *MANGALORE_SYSTEMS)
    return found + [f"The system {system} is {described(system)}." for system in study.systems if system not in told]


def _evaluation(study: Study, citations: Citations) -> list[str]:
    has_test, repeats = bool(study.score(study.best, "test")), study.settings["cross_validation"]["repeats"]
    rows = study.rows("audit", system=study.audited)
    checks = [AUDITED[row["check"]] for row in rows if row["check"] in AUDITED and row["status"] != NOT_CHECKED]
    return [
        f"The systems were scored by cross-validation{' outside the test split' * has_test}, on {study.folds}.",
        "No writer was both trained on and scored." * bool(study.rows("audit", check="shared-authors", status=NO_SIGN)),
        f"Cross-validation was done {repeats} times, on new folds." * bool(study.score(study.best, "cv-2")),
        "Features were selected and weighted within each training fold.",
        "The best system was chosen by its accuracy in cross-validation"
        + ", and then scored on the test split" * has_test
        + ".",
        f"The 95% intervals come from {study.settings['statistics']['resamples']:,} bootstrap resamples of writers.",
        "Pairs of systems were compared by swapping their answers for whole writers at random, and the p-values were "
        f"corrected by the method of {citations.cite('holm1979', True)}.",
        f"To see what the score of {study.audited} rests on, we {listed(checks)}.",
    ]


def _measures(study: Study, citations: Citations) -> list[str]:
    tested = study.rows("measures")
    own = len(study.settings["measures"])
    recorded = [by for by in ("prompt", "proficiency") if study.tables[f"corpus-{by}"]["rows"]]
    tagger = study.annotators.get("tags", "")
    if not tagger:
        tagging = "The texts were not tagged."
    elif study.settings["tagged"] or (study.info.has_tags and study.settings["tagger"]["source"] == "auto"):
        tagging = "The texts' tags were given with the corpus."
    else:
        tagging = f"The texts were tagged and parsed with Stanza {citations.cite('qi2020')}, using {tagger}."
    return [
        tagging,
        f"We computed {len({row['measure'] for row in tested})} measures for each text"
        f"{' outside the test split' * bool(study.rows('corpus')[-1].get('test'))}, and compared each L1 with all the "
        f"others by regression, allowing for {listed([*recorded, 'text length'])}, with the writer as the unit.",
        f"The false discovery rate was held at {100 * study.settings['markers']['false_discovery_rate']:g}% "
        f"{citations.cite('benjamini1995')}.",
        f"Our own hypotheses ({own}) were corrected as a family of their own." * bool(own),
        "Closely correlated measures count as one finding, and passages copied from a task sheet were not counted.",
    ]


def _software(study: Study, citations: Citations) -> list[str]:
    return [
        f"The study was run with firstlang {version('firstlang')} and the seed {study.settings['seed']}, on Snakemake "
        f"{version('snakemake')} {citations.cite('molder2021')} and scikit-learn {version('scikit-learn')} "
        f"{citations.cite('pedregosa2011')}."
    ]
