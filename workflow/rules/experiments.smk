stage("Running the experiments")

EXPERIMENT_NAMES = [f"experiment-{name}" for name in EXPERIMENTS]


@one_line()
def variants_of(experiment):
    return PLAN.experiments[experiment]


def shared_evaluation(variant):
    """The shared filtering has seen all of a fold's training rows, so a point on a learning curve cannot use it."""
    return "cv-train" if PLAN.variants[variant].share == 1 else None


rule try_variant:
    input:
        design=DESIGN,
        corpus=CORPUS,
        annotations=lambda w: dense_annotations_of(PLAN.variants[w.variant].spec),
        features=lambda w: features_of(PLAN.variants[w.variant].spec, shared_evaluation(w.variant)),
        selectors=lambda w: selectors_of(PLAN.variants[w.variant].spec, shared_evaluation(w.variant)),
    output:
        predictions=RESULTS.variant("{variant}"),
    params:
        spec=lambda w: PLAN.variants[w.variant].spec,
        share=lambda w: PLAN.variants[w.variant].share,
        seed=SETTINGS.seed,
    resources:
        **needs(memory=100, seconds=120, base=1500),
    shell:
        job("training.try_variant")


rule experiment:
    localrule: True
    wildcard_constraints:
        experiment=one_of(EXPERIMENTS),
    input:
        design=DESIGN,
        corpus=CORPUS,
        predictions=lambda w: [RESULTS.variant(variant.name) for variant in variants_of(w.experiment)],
    output:
        tables=reported(RESULTS.tables("experiment-{experiment}"), "Experiments"),
        figure=reported(RESULTS.figures("experiment-{experiment}"), "Experiments"),
    params:
        variants=lambda w: [(variant.name, variant.columns) for variant in variants_of(w.experiment)],
        pattern=SETTINGS.experiments.pattern,
        resampling=RESAMPLING,
    shell:
        job("figures.experiment")
