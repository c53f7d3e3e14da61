# Tables that need the same files are one job.
stage("Writing the papers' tables")


def numbered(paper, *numbers):
    return [f"{paper}-{number:02}" for number in numbers]


CUNI_TABLES = numbered("cuni", *range(2, 13))
MANGALORE_TABLES = numbered("mangalore", 1, 2, 3, 4)


rule cuni_example_and_counts:
    localrule: True
    input:
        design=DESIGN,
        corpus=CORPUS,
        annotations=annotations_for({PATTERNS["c"].source}),
    output:
        tables=reported(RESULTS.tables(*numbered("cuni", 2, 12)), "CUNI"),
    shell:
        job("paper_features.example_and_counts")


rule cuni_filtering:
    input:
        design=DESIGN,
        corpus=CORPUS,
        features=list(map(RESULTS.features, CUNI_PATTERNS)),
    output:
        tables=reported(RESULTS.tables("cuni-03"), "CUNI"),
    params:
        thresholds=SETTINGS.filter,
    resources:
        **needs(memory=35),
    shell:
        job("paper_features.filtering")


rule cuni_figure:
    localrule: True
    input:
        design=DESIGN,
        corpus=CORPUS,
        annotations=annotations_for({PATTERNS["n"].source}),
        features=RESULTS.filtered("n", "test"),
    output:
        figure=reported(RESULTS.figures("cuni-figure-2"), "CUNI"),
    params:
        mask=lambda w: SETTINGS.audit.mask,
    resources:
        **needs(),
    shell:
        job("paper_features.information")


rule cuni_candidates:
    localrule: True
    input:
        design=DESIGN,
        corpus=CORPUS,
        predictions=predictions_of(CUNI_CANDIDATES, ["cv-train", "dev"]),
    output:
        tables=reported(RESULTS.tables("cuni-04"), "CUNI"),
    shell:
        job("papers.cuni_candidates")


rule cuni_systems:
    localrule: True
    input:
        design=DESIGN,
        corpus=CORPUS,
        predictions=predictions_of(CUNI_SYSTEMS, ["cv", "test"]),
    output:
        tables=reported(RESULTS.tables(*numbered("cuni", *range(5, 12))), "CUNI"),
    shell:
        job("papers.cuni_systems")


rule mangalore_tables:
    localrule: True
    input:
        design=DESIGN,
        corpus=CORPUS,
        predictions=predictions_of(MANGALORE_SYSTEMS, ["cv", "test"]),
    output:
        tables=reported(RESULTS.tables(*MANGALORE_TABLES), "Mangalore"),
    shell:
        job("papers.mangalore")
