AUDITING = f"{TABLES} evaluation report/findings.py"


def encoder_version(wildcards):
    return PLAN.annotator_version("encoder") if "encoder" in sources_of(recipe_of(wildcards.system)) else None


rule audit_system:
    input:
        DESIGN,
        lambda w: documents_for(sources_of(recipe_of(w.system))) + annotator_input(recipe_of(w.system)),
        lambda w: predictions([w.system], ["cv", "test"]),
    output:
        RESULTS.audit("{system}"),
    log:
        log_of("audit_system", "system"),
    params:
        **job(
            "audit.check_system",
            f"{TRAINING} evaluation",
            recipe=lambda w: recipe_of(w.system),
            settings=SETTINGS.model_dump(include={"seed": True, "statistics": True, "audit": {"mask"}}),
            encoder=encoder_version,
        ),
    priority: 10
    threads: 5
    resources:
        **needs(memory=65, seconds=100, per_thread=True),
    shell:
        JOB


rule audit_table:
    input:
        DESIGN,
        CORPUS,
        [RESULTS.audit(system) for system in SETTINGS.audit.systems],
    output:
        reported(tables(["audit"]), "Audit"),
    log:
        log_of("audit_table"),
    params:
        **job("audit.write_audit", AUDITING, systems=SETTINGS.audit.systems, folds=SETTINGS.folds),
    resources:
        **needs(memory=20),
    shell:
        JOB


rule markers:
    input:
        DESIGN,
        documents_for({PATTERNS[pattern].source for pattern in PLAN.marker_patterns}),
    output:
        reported(tables(["markers"]), "Features"),
    log:
        log_of("markers"),
    params:
        **job(
            "audit.write_markers",
            f"{AUDITING} patterns",
            settings=SETTINGS.markers.model_dump() | {"patterns": PLAN.marker_patterns},
            mask=SETTINGS.audit.mask,
        ),
    resources:
        **needs(memory=45, seconds=3),
    shell:
        JOB
