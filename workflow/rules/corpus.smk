# A corpus is no input, which would miss an edit inside a folder. Its reader records the files that it opened.
stage("Reading the corpus")


if PLAN.origin == "demo":

    rule write_demo:
        localrule: True
        output:
            folder=directory(RESULTS.demo),
        shell:
            job("demo.write")


if PLAN.origin == "download":

    rule fetch_corpus:
        localrule: True
        output:
            receipt=RESULTS.download,
        params:
            name=SETTINGS.corpus,
            cache=lambda w: SETTINGS.cache_folder(),
        shell:
            job("corpus.fetch")


OBTAINED = {"demo": [RESULTS.demo], "download": [RESULTS.download], "own": []}[PLAN.origin]


rule read_corpus:
    localrule: True
    input:
        obtained=lambda w: OBTAINED if w.corpus == OWN_CORPUS else [],
    output:
        table=list(RESULTS.corpus("{corpus}")),
    params:
        path=lambda w: PLAN.path(w.corpus),
        settings=lambda w: PLAN.reading(w.corpus),
    priority: 100
    resources:
        **needs(),
    shell:
        job("corpus.read")


rule draw_folds:
    localrule: True
    input:
        corpus=CORPUS,
    output:
        design=DESIGN,
        left_out=RESULTS.left_out,
    params:
        given=lambda w: one_spelling(SETTINGS.folds),
        folds=SETTINGS.cross_validation.folds,
        repeats=SETTINGS.cross_validation.repeats,
        seed=SETTINGS.seed,
    priority: 100
    resources:
        **needs(),
    shell:
        job("folds.draw")


# What the training texts are like, so that a model can tell a text that is not.
rule profile_texts:
    localrule: True
    input:
        design=DESIGN,
        corpus=CORPUS,
    output:
        familiarity=RESULTS.familiarity,
    priority: 60
    resources:
        **needs(),
    shell:
        job("models.profile_texts")
