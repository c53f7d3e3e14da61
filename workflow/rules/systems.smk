stage("Training and testing the systems")

NOT_A_VOTE = rf"(?!(?:{one_of(PLAN.votes)})(?:/|\.npz))[^/]+"


def training_needs(fits=lambda w: 1.5):
    """The half is for making the features."""
    return needs(
        memory=lambda w: training_cost(PLAN.spec(w.system)).megabytes,
        seconds=lambda w: training_cost(PLAN.spec(w.system)).seconds * fits(w),
    )


def fold_threads(spec):
    """CUNI's systems are many and quick, so each takes one core. The slow ones spread their folds."""
    is_quick = PLAN.shared_filters(spec) == list(spec.parts) and spec.learner.name == "svm" and not spec.choices
    return 1 if is_quick else min(SETTINGS.cross_validation.folds, 5)


def fitted_of(system):
    return list(map(RESULTS.fitted, trained_systems(system, PLAN.spec(system))))


rule cross_validate:
    wildcard_constraints:
        system=NOT_A_VOTE,
        evaluation=one_of(["cv-train", *PLAN.evaluations[:-1]]),  # the test split is the next rule's
    input:
        design=DESIGN,
        corpus=CORPUS,
        annotations=lambda w: dense_annotations_of(PLAN.spec(w.system)),
        features=lambda w: features_of(PLAN.spec(w.system), w.evaluation),
        selectors=lambda w: selectors_of(PLAN.spec(w.system), w.evaluation),
    output:
        predictions=RESULTS.predictions("{system}", "{evaluation}"),
        csv=RESULTS.predictions_csv("{system}", "{evaluation}"),
    params:
        spec=lambda w: PLAN.spec(w.system),
    priority: 10
    threads: lambda w: 1 if w.evaluation == "dev" else fold_threads(PLAN.spec(w.system))
    resources:
        **training_needs(lambda w: 1.5 if w.evaluation == "dev" else SETTINGS.cross_validation.folds),
    shell:
        job("training.cross_validate")


rule train:
    wildcard_constraints:
        system=NOT_A_VOTE,
    input:
        design=DESIGN,
        corpus=CORPUS,
        annotations=lambda w: dense_annotations_of(PLAN.spec(w.system)),
        features=lambda w: features_of(PLAN.spec(w.system), "test"),
        selectors=lambda w: selectors_of(PLAN.spec(w.system), "test"),
    output:
        fitted=RESULTS.fitted("{system}"),
        predictions=RESULTS.predictions("{system}", "test"),
        csv=RESULTS.predictions_csv("{system}", "test"),
    params:
        spec=lambda w: PLAN.spec(w.system),
    priority: 10
    resources:
        **training_needs(),
    shell:
        job("training.train")


rule hold_vote:
    localrule: True
    wildcard_constraints:
        system=one_of(PLAN.votes),
    input:
        design=DESIGN,
        ballots=lambda w: predictions_of(PLAN.spec(w.system).members, [w.evaluation]),
    output:
        predictions=RESULTS.predictions("{system}", "{evaluation}"),
        csv=RESULTS.predictions_csv("{system}", "{evaluation}"),
    params:
        weights=lambda w: PLAN.spec(w.system).weights,
    shell:
        job("predictions.hold_vote")


rule write_submission:
    localrule: True
    input:
        design=DESIGN,
        corpus=CORPUS,
        predictions=RESULTS.predictions("{system}", "test"),
    output:
        submission=RESULTS.submission("{system}"),
    shell:
        job("predictions.write_submission")


stage("Saving the models")


rule save_model:
    localrule: True
    input:
        design=DESIGN,
        corpus=CORPUS,
        fitted=lambda w: fitted_of(w.system),
        annotators=lambda w: annotators_for(sources_of(PLAN.spec(w.system))),
        familiarity=RESULTS.familiarity,
    output:
        model=RESULTS.model("{system}"),
    params:
        spec=lambda w: PLAN.spec(w.system),
        name=RESULTS.root.name,
        coverage=SETTINGS.candidates.coverage,
    resources:
        **needs(),
    shell:
        job("models.save_model")


rule list_features:
    input:
        design=DESIGN,
        corpus=CORPUS,
        annotations=lambda w: annotations_for(sources_of(PLAN.spec(w.system))),
        features=lambda w: features_of(PLAN.spec(w.system)),
        fitted=lambda w: fitted_of(w.system),
    output:
        csv=RESULTS.feature_list("{system}"),
    params:
        spec=lambda w: PLAN.spec(w.system),
        mask=lambda w: SETTINGS.audit.mask,
    resources:
        **needs(memory=80, seconds=3),
    shell:
        job("feature_lists.write")
