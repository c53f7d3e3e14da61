SCORING = f"{TABLES} evaluation/intervals.py evaluation/comparison.py report/scores.py"
STATISTICS = {"resamples": SETTINGS.statistics.resamples, "seed": SETTINGS.seed}


rule scores:
    localrule: True
    input:
        DESIGN,
        CORPUS,
        predictions(PLAN.systems, PLAN.evaluations),
    output:
        reported(tables(SCORE_TABLES), "Scores"),
    log:
        log_of("scores"),
    params:
        **job("scores.all_systems", SCORING, systems=PLAN.systems, evaluations=PLAN.evaluations, **STATISTICS),
    shell:
        JOB


rule stack_scores:
    localrule: True
    input:
        DESIGN,
        CORPUS,
        predictions(["stack"], [evaluation for evaluation in PLAN.evaluations if evaluation != "dev"]),
    output:
        reported(tables(STACK_TABLES), "Scores"),
    log:
        log_of("stack_scores"),
    params:
        **job(
            "scores.stack",
            SCORING,
            views=patterns_of(recipe_of("stack")),
            evaluations=[evaluation for evaluation in PLAN.evaluations if evaluation != "dev"],
            **STATISTICS,
        ),
    shell:
        JOB


# Matplotlib takes longer to load than to draw, so a paper's matrices are one job.
for paper, systems in {"cuni": list(CUNI_SYSTEMS), "mangalore": MANGALORE_SYSTEMS}.items():

    rule:
        name:
            f"{paper}_confusion"
        localrule: True
        input:
            DESIGN,
            CORPUS,
            predictions(systems, ["cv", "test"]),
        output:
            reported(figures(f"confusion-{system}" for system in systems), "Confusion matrices"),
        log:
            log_of(f"{paper}_confusion"),
        params:
            **job("figures.confusion_matrices", FIGURES, systems=systems),
        shell:
            JOB


rule confusion_matrix:
    localrule: True
    wildcard_constraints:
        system=rf"(?!(?:{'|'.join(map(re.escape, [*CUNI_SYSTEMS, *MANGALORE_SYSTEMS]))})\.(?:pdf|png|svg))[^/]+",
    input:
        DESIGN,
        CORPUS,
        lambda w: predictions([w.system], ["cv", "test"]),
    output:
        reported(figures(["confusion-{system}"]), "Confusion matrices"),
    log:
        log_of("confusion_matrix", "system"),
    params:
        **job("figures.confusion_matrices", FIGURES, systems=lambda w: [w.system]),
    shell:
        JOB


rule transfer:
    input:
        corpus_files(RESULTS.other_corpus("{other}")),
        lambda w: training_input(recipe_of(w.system)) + annotator_input(recipe_of(w.system)),
    output:
        paths(RESULTS.transferred("{other}", "{system}")),
    log:
        log_of("transfer", "other", "system"),
    params:
        **job(
            "models.transfer",
            f"{TRAINING} evaluation/transfer.py",
            watch=lambda w: fingerprint(SETTINGS.transfer[w.other].tagged),
            recipe=lambda w: recipe_of(w.system),
            labels=lambda w: SETTINGS.transfer[w.other].labels,
            tagged=lambda w: SETTINGS.transfer[w.other].tagged,
        ),
    priority: 45
    resources:
        **needs(memory=45, seconds=60, base=2500),
    shell:
        JOB


rule transfer_table:
    localrule: True
    input:
        DESIGN,
        CORPUS,
        [
            paths(RESULTS.transferred(name, system), corpus_files(RESULTS.other_corpus(name)))
            for name, other in SETTINGS.transfer.items()
            for system in other.systems
        ],
    output:
        reported(tables(["transfer"]), "Scores"),
    log:
        log_of("transfer_table"),
    params:
        **job(
            "scores.transfer",
            f"{SCORING} evaluation/transfer.py",
            others={name: other.model_dump(include={"labels", "systems"}) for name, other in SETTINGS.transfer.items()},
            **STATISTICS,
        ),
    shell:
        JOB
