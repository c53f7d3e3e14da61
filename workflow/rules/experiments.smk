def variant_of(wildcards):
    return PLAN.variants[wildcards.variant]


def variant_filters(wildcards):
    """The shared filtering has seen all of a fold's training rows, so a point on a learning curve cannot use it."""
    variant = variant_of(wildcards)
    return PLAN.filtered(variant.recipe) if variant.share == 1 else []


rule try_variant:
    input:
        lambda w: training_input(variant_of(w).recipe, "cv-train" if variant_filters(w) else None),
    output:
        RESULTS.variant("{variant}"),
    log:
        log_of("try_variant", "variant"),
    params:
        **job(
            "training.try_variant",
            TRAINING,
            recipe=lambda w: variant_of(w).recipe,
            share=lambda w: variant_of(w).share,
            filtered=variant_filters,
            seed=SETTINGS.seed,
        ),
    resources:
        **needs(memory=100, seconds=120, base=1500),
    shell:
        JOB


rule experiment:
    localrule: True
    wildcard_constraints:
        experiment="|".join(EXPERIMENTS),
    input:
        DESIGN,
        CORPUS,
        lambda w: [RESULTS.variant(variant.name) for variant in checked(lambda: PLAN.experiments)()[w.experiment]],
    output:
        reported(tables(["experiment-{experiment}"]) + figures(["experiment-{experiment}"]), "Experiments"),
    log:
        log_of("experiment", "experiment"),
    params:
        **job(
            "figures.experiment",
            f"{SCORING} {FIGURES} report/experiments.py",
            variants=lambda w: [[variant.name, variant.described] for variant in PLAN.experiments[w.experiment]],
            pattern=SETTINGS.experiments.pattern,
            **STATISTICS,
        ),
    shell:
        JOB
