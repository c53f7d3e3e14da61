stage("Auditing the scores")


rule check_columns:
    localrule: True
    input:
        corpus=CORPUS,
    output:
        checked=RESULTS.checked_columns,
    params:
        columns=lambda w: SETTINGS.audit.columns,
    priority: FIRST
    threads: EVERY_CORE
    shell:
        job("audit.check_columns")


rule audit_system:
    input:
        checked=[RESULTS.checked_columns] if SETTINGS.audit.columns else [],
        design=DESIGN,
        corpus=CORPUS,
        annotations=lambda w: annotations_for(with_their_needs(sources_of(PLAN.spec(w.system)))),
        annotators=lambda w: annotators_for(sources_of(PLAN.spec(w.system))),
        predictions=predictions_of(["{system}"], ["cv", "test"]),
    output:
        checks=RESULTS.audit("{system}"),
    params:
        spec=lambda w: PLAN.spec(w.system),
        settings=lambda w: SETTINGS.audit.model_copy(update={"systems": [w.system]}),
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
        job("audit.write_table")
