import re

TRAINING = "patterns selection learners systems/system.py systems/crossval.py systems/predictions.py jobs/predictions.py"
VOTES = "|".join(map(re.escape, PLAN.votes))
NOT_A_VOTE = rf"(?!(?:{VOTES})/)[^/]+"


def documents_for(sources):
    return paths(CORPUS, *(RESULTS.annotations(source) for source in sorted(sources - {"text"})))


def training_input(recipe, evaluation=None):
    """With no evaluation, the system filters all its patterns itself."""
    filtered = PLAN.filtered(recipe) if evaluation else []
    features = [
        RESULTS.filtered(pattern, evaluation) if pattern in filtered else RESULTS.features(pattern)
        for pattern in patterns_of(recipe)
        if PATTERNS[pattern].source == "tags"
    ]
    return paths(DESIGN, documents_for(sources_of(recipe) - {"tags"}), *features)


def annotator_input(recipe):
    return paths(*(RESULTS.note(source) for source in sorted(sources_of(recipe) - {"text"})))


def predictions(systems, evaluations):
    return [str(RESULTS.predictions(system, evaluation)) for system in systems for evaluation in evaluations]


def predictions_output(evaluation):
    return paths(RESULTS.predictions("{system}", evaluation), RESULTS.predictions_csv("{system}", evaluation))


def fold_threads(recipe):
    """CUNI's systems are many and quick, so each takes one core. The slow ones spread their folds."""
    quick = all(PLAN.filtered(part) == list(part["parts"]) and part["learner"]["name"] == "svm" for part in learners_of(recipe))
    return 1 if quick else min(SETTINGS.cross_validation.folds, 5)


TRAINING_NEEDS = needs(memory=55, seconds=30, per_thread=True)
TRAINING_ARGUMENTS = {"recipe": lambda w: recipe_of(w.system), "filtered": lambda w: PLAN.filtered(recipe_of(w.system))}


rule cross_validate:
    wildcard_constraints:
        system=NOT_A_VOTE,
        evaluation="|".join(["cv-train", *PLAN.evaluations[:-1]]),  # the test split is the next rule's
    input:
        lambda w: training_input(recipe_of(w.system), w.evaluation),
    output:
        predictions_output("{evaluation}"),
    log:
        log_of("cross_validate", "system", "evaluation"),
    params:
        **job("training.cross_validate", TRAINING, **TRAINING_ARGUMENTS),
    priority: 10
    threads: lambda w: 1 if w.evaluation == "dev" else fold_threads(recipe_of(w.system))
    resources:
        **TRAINING_NEEDS,
    shell:
        JOB


rule train:
    wildcard_constraints:
        system=NOT_A_VOTE,
    input:
        lambda w: training_input(recipe_of(w.system), "test"),
    output:
        predictions_output("test"),
        RESULTS.fitted("{system}"),
    log:
        log_of("train", "system"),
    params:
        **job("training.train", TRAINING, **TRAINING_ARGUMENTS),
    priority: 10
    threads: lambda w: 4 if recipe_of(w.system)["learner"]["name"] == "forest" else 1
    resources:
        **TRAINING_NEEDS,
    shell:
        JOB


rule hold_vote:
    localrule: True
    wildcard_constraints:
        system=VOTES,
    input:
        DESIGN,
        lambda w: predictions(recipe_of(w.system)["members"], [w.evaluation]),
    output:
        predictions_output("{evaluation}"),
    log:
        log_of("hold_vote", "system", "evaluation"),
    params:
        **job(
            "predictions.hold_vote",
            "voting",
            members=lambda w: list(recipe_of(w.system)["members"]),
            weights=lambda w: recipe_of(w.system)["weights"],
        ),
    shell:
        JOB


def fitted_input(wildcards):
    recipe_of(wildcards.system)
    return paths(DESIGN, CORPUS, *map(RESULTS.fitted, PLAN.trained(wildcards.system)))


rule save_model:
    localrule: True
    input:
        fitted_input,
        lambda w: annotator_input(recipe_of(w.system)),
    output:
        RESULTS.model("{system}"),
    log:
        log_of("save_model", "system"),
    params:
        **job("models.save_model", "systems/model.py", recipe=lambda w: recipe_of(w.system)),
    resources:
        **needs(memory=20),
    shell:
        JOB


rule list_features:
    input:
        fitted_input,
        lambda w: training_input(recipe_of(w.system)) + documents_for(sources_of(recipe_of(w.system))),
    output:
        RESULTS.feature_list("{system}"),
    log:
        log_of("list_features", "system"),
    params:
        **job("models.write_feature_list", "systems/explanation.py", mask=SETTINGS.audit.mask, recipe=lambda w: recipe_of(w.system)),
    resources:
        **TRAINING_NEEDS,
    shell:
        JOB


rule write_submission:
    localrule: True
    input:
        DESIGN,
        CORPUS,
        RESULTS.predictions("{system}", "test"),
    output:
        RESULTS.submission("{system}"),
    log:
        log_of("write_submission", "system"),
    params:
        **job("predictions.write_submission", "corpus/submission.py"),
    shell:
        JOB
