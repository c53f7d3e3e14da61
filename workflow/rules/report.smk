OVERVIEW = ["scores", "audit", "breakdown"]
PAGES = "report report/templates/base.html report/templates/parts.html"


rule overview_figures:
    localrule: True
    input:
        CORPUS,
        tables(OVERVIEW),
    output:
        reported(figures(OVERVIEW), "Scores"),
    log:
        log_of("overview_figures"),
    params:
        **job("pages.overview_figures", FIGURES),
    shell:
        JOB


rule report:
    localrule: True
    input:
        DESIGN,
        CORPUS,
        tables([*SCORE_TABLES, *STACK_TABLES, *MANGALORE_TABLES, "audit", "markers", "transfer"]),
        figures([*OVERVIEW, *(f"confusion-{system}" for system in PLAN.systems)]),
        tables(CUNI_TABLES) + figures(["cuni-figure-2"]) if PLAN.tagger != "none" else [],
    output:
        reported(paths(RESULTS.page("report")), "Report"),
        figures(["rule-graph"]),
    log:
        log_of("report"),
    params:
        **job(
            "pages.report",
            f"{PAGES} report/templates/report.html",
            settings=SETTINGS.model_dump(exclude={"cluster"}),
            tagger=PLAN.tagger,
        ),
    shell:
        JOB


rule experiments_page:
    localrule: True
    input:
        CORPUS,
        tables(f"experiment-{name}" for name in EXPERIMENTS),
        figures(f"experiment-{name}" for name in EXPERIMENTS),
    output:
        reported(paths(RESULTS.page("experiments")), "Experiments"),
    log:
        log_of("experiments_page"),
    params:
        **job("pages.experiments", f"{PAGES} report/templates/experiments.html"),
    shell:
        JOB
