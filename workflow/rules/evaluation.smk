stage("Scoring")

SCORE_TABLES = ["scores", "comparisons", "complementarity", "breakdown", "by-l1", "by-writer", "candidates"]
CORPUS_TABLES = ["corpus", "corpus-left-out", "corpus-proficiency", "corpus-prompt"]
STACK_TABLES = ["stack", "stack-views"]


def confusion_figures(systems):
    return RESULTS.figures(*(f"confusion-{system}" for system in systems))


def confusion_tables(systems):
    return RESULTS.tables(*(f"confusion-{system}" for system in systems))


rule describe_corpus:
    localrule: True
    input:
        corpus=CORPUS,
    output:
        tables=reported(RESULTS.tables(*CORPUS_TABLES), "Corpus"),
    shell:
        job("scores.describe_corpus")


rule scores:
    localrule: True
    input:
        design=DESIGN,
        corpus=CORPUS,
        predictions=predictions_of(PLAN.systems, PLAN.evaluations),
    output:
        tables=reported(RESULTS.tables(*SCORE_TABLES), "Scores"),
    params:
        resampling=RESAMPLING,
        coverage=SETTINGS.candidates.coverage,
    shell:
        job("scores.all_systems")


rule leave_each_l1_out:
    input:
        design=DESIGN,
        corpus=CORPUS,
        annotations=dense_annotations_of(PLAN.spec("stack")),
        features=features_of(PLAN.spec("stack")),
    output:
        tables=reported(RESULTS.tables("unseen-l1"), "Scores"),
    params:
        spec=lambda w: PLAN.spec("stack"),
        coverage=SETTINGS.candidates.coverage,
        seed=SETTINGS.seed,
    resources:
        **needs(memory=55, seconds=1.2, base=500),
    shell:
        job("unseen_l1s.write")


rule stack_scores:
    localrule: True
    input:
        design=DESIGN,
        corpus=CORPUS,
        predictions=predictions_of(["stack"], [name for name in PLAN.evaluations if name != "dev"]),
    output:
        tables=reported(RESULTS.tables(*STACK_TABLES), "Scores"),
    params:
        views=patterns_of(PLAN.spec("stack")),
        resampling=RESAMPLING,
    shell:
        job("scores.stack")


# Matplotlib takes longer to load than to draw, so a paper's matrices are one job.
for paper, systems in {"cuni": CUNI_SYSTEMS, "mangalore": MANGALORE_SYSTEMS}.items():

    rule:
        name:
            f"{paper}_confusion"
        localrule: True
        input:
            design=DESIGN,
            corpus=CORPUS,
            predictions=predictions_of(systems, ["cv", "test"]),
        output:
            tables=reported(confusion_tables(systems), "Confusion matrices"),
            figures=reported(confusion_figures(systems), "Confusion matrices"),
        shell:
            job("figures.confusion_matrices")


rule confusion_matrix:
    localrule: True
    wildcard_constraints:
        system=rf"(?!(?:{one_of([*CUNI_SYSTEMS, *MANGALORE_SYSTEMS])})\.\w+$)[^/]+",
    input:
        design=DESIGN,
        corpus=CORPUS,
        predictions=predictions_of(["{system}"], ["cv", "test"]),
    output:
        tables=reported(confusion_tables(["{system}"]), "Confusion matrices"),
        figures=reported(confusion_figures(["{system}"]), "Confusion matrices"),
    shell:
        job("figures.confusion_matrices")
