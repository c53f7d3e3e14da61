stage("Auditing the scores")


def audit_memory(w):
    return 5 if w.part == "clues" else 10 + training_cost(PLAN.spec(w.system)).megabytes


def audit_seconds(w):
    """The masked texts are encoded again."""
    encodes = w.part == "masked" and "encoder" in sources_of(PLAN.spec(w.system))
    fits = {"clues": 0.1, "shuffled-labels": 1.5}.get(w.part, 5)
    return fits * training_cost(PLAN.spec(w.system)).seconds + 3 * ANNOTATORS["encoder"].seconds * encodes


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
        checks=RESULTS.audit("{system}", "{part}"),
    params:
        spec=lambda w: PLAN.spec(w.system),
        settings=lambda w: SETTINGS.audit.model_copy(update={"systems": [w.system]}),
        resampling=RESAMPLING,
    priority: 10
    threads: lambda w: 1 if w.part in ("clues", "shuffled-labels") else 3
    resources:
        **needs(memory=audit_memory, seconds=audit_seconds),
    shell:
        job("audit.check_system")


rule audit_table:
    input:
        design=DESIGN,
        corpus=CORPUS,
        checks=[RESULTS.audit(system, part) for system in dict.fromkeys(SETTINGS.audit.systems) for part in AUDIT_PARTS],
    output:
        tables=reported(RESULTS.tables("audit"), "Audit"),
    resources:
        **needs(),
    shell:
        job("audit.write_table")
