stage("Finding what each L1's writers do differently")

FINDING_TABLES = ["measures", "markers"]


rule find_markers:
    input:
        corpus=CORPUS,
        annotators=annotators_for(analysis(SETTINGS)),
        annotations=annotations_for(analysis(SETTINGS)),
    output:
        tables=reported(RESULTS.tables(*FINDING_TABLES), "Findings"),
        by_text=RESULTS.measures,
    params:
        settings=SETTINGS.markers.model_dump() | {"patterns": PLAN.marker_patterns},
        queries=lambda w: SETTINGS.measures,
        mask=lambda w: SETTINGS.audit.mask,
    priority: 20
    resources:
        **needs(memory=60, seconds=1),
    shell:
        job("findings.write")


# Which L1s there are is not known beforehand, so their plots are a folder.
rule plot_findings:
    localrule: True
    input:
        corpus=CORPUS,
        table=RESULTS.tables_for_pages("measures")[0],
    output:
        heat_map=reported(RESULTS.figures("measures"), "Findings"),
        by_l1=list(map(directory, RESULTS.figures_by_l1)),
    shell:
        job("figures.findings")
