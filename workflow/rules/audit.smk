stage("Auditing the scores")


rule audit_system:
    input:
        design=DESIGN,
        corpus=CORPUS,
        annotations=lambda w: annotations_for(sources_of(PLAN.spec(w.system))),
        annotators=lambda w: annotators_for(sources_of(PLAN.spec(w.system))),
        predictions=predictions_of(["{system}"], ["cv", "test"]),
    output:
        checks=RESULTS.audit("{system}"),
    params:
        spec=lambda w: PLAN.spec(w.system),
        mask=lambda w: SETTINGS.audit.mask,
        resampling=RESAMPLING,
    priority: 10
    threads: 5
    resources:
        **needs(memory=65, seconds=100, per_thread=True),
    shell:
        job("audit.check_system")


rule audit_table:
    input:
        design=DESIGN,
        corpus=CORPUS,
        checks=list(map(RESULTS.audit, SETTINGS.audit.systems)),
    output:
        tables=reported(RESULTS.tables("audit"), "Audit"),
    resources:
        **needs(memory=20),
    shell:
        job("findings.write_audit")


stage("Finding what marks each L1")


rule find_markers:
    input:
        design=DESIGN,
        corpus=CORPUS,
        annotations=annotations_for({PATTERNS[pattern].source for pattern in PLAN.marker_patterns}),
    output:
        tables=reported(RESULTS.tables("markers"), "Features"),
    params:
        settings=SETTINGS.markers.model_dump() | {"patterns": PLAN.marker_patterns},
        mask=lambda w: SETTINGS.audit.mask,
    resources:
        **needs(memory=45, seconds=3),
    shell:
        job("findings.write_markers")
