stage("Extracting and filtering features")


rule extract_pattern:
    input:
        corpus=CORPUS,
        annotations=lambda w: annotations_for(sources_of(PLAN.spec(w.pattern))),
    output:
        features=RESULTS.features("{pattern}"),
    priority: 30
    resources:
        **needs(memory=15),
    shell:
        job("features.extract")


rule filter_pattern:
    input:
        design=DESIGN,
        features=RESULTS.features("{pattern}"),
    output:
        selectors=RESULTS.selectors("{pattern}", "{evaluation}"),
        filtered=RESULTS.filtered("{pattern}", "{evaluation}"),
    params:
        steps=lambda w: PLAN.steps(w.pattern),
    priority: 20
    resources:
        **needs(memory=20),
    shell:
        job("filtering.filter_pattern")


# What a system is trained from. With no evaluation, it filters all its patterns itself.


def features_of(spec, evaluation=None):
    shared = PLAN.shared_filters(spec) if evaluation else []
    own = [pattern for pattern in patterns_of(spec) if PATTERNS[pattern].is_from_tokens]
    return [RESULTS.filtered(name, evaluation) if name in shared else RESULTS.features(name) for name in own]


def selectors_of(spec, evaluation):
    return [RESULTS.selectors(pattern, evaluation) for pattern in PLAN.shared_filters(spec) if evaluation]


def dense_annotations_of(spec):
    return annotations_for({PATTERNS[name].source for name in patterns_of(spec) if not PATTERNS[name].is_from_tokens})
