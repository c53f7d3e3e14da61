stage("Writing the report")

OVERVIEW = ["scores", "audit", "breakdown", "l1-tree"]
CONFUSIONS = [f"confusion-{system}" for system in PLAN.systems]


rule overview_figures:
    localrule: True
    input:
        corpus=CORPUS,
        tables=RESULTS.tables_for_pages("scores", "audit", "breakdown", "by-l1"),
    output:
        figures=reported(RESULTS.figures(*OVERVIEW), "Scores"),
    shell:
        job("figures.overview")


REPORT_TABLES = [*CORPUS_TABLES, *SCORE_TABLES, *STACK_TABLES, *CONFUSIONS, "unseen-l1", "audit", *FINDING_TABLES]
REPORT_TABLES += ["transfer", *CUNI_TABLES * PLAN.has_cuni, *MANGALORE_TABLES]
REPORT_FIGURES = [*OVERVIEW, "measures", *CONFUSIONS, *["cuni-figure-2"] * PLAN.has_cuni]


rule report:
    localrule: True
    input:
        design=DESIGN,
        corpus=CORPUS,
        tables=RESULTS.tables(*REPORT_TABLES),
        figures=RESULTS.figures(*REPORT_FIGURES) + RESULTS.figures_by_l1,
        annotators=annotators_for({source for system in PLAN.systems for source in sources_of(PLAN.spec(system))}),
    output:
        page=report(str(RESULTS.page("report")), category="Report"),
        graph=RESULTS.figures("rule-graph"),
        methods_file=RESULTS.root / "methods.md",
        bibliography=RESULTS.root / "references.bib",
        article=RESULTS.root / "article.docx",
    params:
        name=RESULTS.root.name,
        settings=lambda w: SETTINGS.model_dump(exclude={"cluster"}) | {"corpus": PLAN.path(OWN_CORPUS)},
        records=RESULTS.records,
    shell:
        job("pages.report")


rule experiments_page:
    localrule: True
    input:
        corpus=CORPUS,
        tables=RESULTS.tables(*EXPERIMENT_NAMES),
        figures=RESULTS.figures(*EXPERIMENT_NAMES),
    output:
        page=report(str(RESULTS.page("experiments")), category="Experiments"),
    params:
        name=RESULTS.root.name,
    shell:
        job("pages.experiments")
