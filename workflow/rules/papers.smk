TABLES = "report/table.py report/latex.py evaluation/metrics.py evaluation/run.py"
FIGURES = "report/figures evaluation/metrics.py evaluation/run.py"
# Tables that need the same files are one job.
CUNI_TABLE_GROUPS = {
    "example": ([2], []),
    "candidates": ([4], predictions(CUNI_CANDIDATES, ["cv-train", "dev"])),
    "systems": ([*range(5, 12)], predictions(CUNI_SYSTEMS, ["cv", "test"])),
    "sentences": ([12], paths(RESULTS.annotations("tags"))),
}


for group, (numbers, needed) in CUNI_TABLE_GROUPS.items():

    rule:
        name:
            f"cuni_{group}"
        localrule: True
        input:
            DESIGN,
            CORPUS,
            needed,
        output:
            reported(tables(numbered("cuni", numbers)), "CUNI"),
        log:
            log_of(f"cuni_{group}"),
        params:
            **job(f"papers.cuni_{group}", f"{TABLES} {EXTRACTION} patterns/tag_layers.py report/papers"),
        shell:
            JOB


rule cuni_filtering:
    input:
        DESIGN,
        CORPUS,
        paths(*map(RESULTS.features, CUNI_PATTERNS)),
    output:
        reported(tables(["cuni-03"]), "CUNI"),
    log:
        log_of("cuni_filtering"),
    params:
        **job("papers.cuni_filtering", f"{TABLES} selection report/papers", thresholds=SETTINGS.filter.model_dump()),
    resources:
        **needs(memory=20),
    shell:
        JOB


rule cuni_figure:
    localrule: True
    input:
        DESIGN,
        CORPUS,
        RESULTS.annotations("tags"),
        paths(RESULTS.filtered("n", "test")),
    output:
        reported(figures(["cuni-figure-2"]), "CUNI"),
    log:
        log_of("cuni_figure"),
    params:
        **job("figures.information", FIGURES, mask=SETTINGS.audit.mask),
    resources:
        **needs(),
    shell:
        JOB


rule mangalore_tables:
    localrule: True
    input:
        DESIGN,
        CORPUS,
        predictions(MANGALORE_SYSTEMS, ["cv", "test"]),
    output:
        reported(tables(MANGALORE_TABLES), "Mangalore"),
    log:
        log_of("mangalore_tables"),
    params:
        **job("papers.mangalore", f"{TABLES} report/papers"),
    shell:
        JOB
