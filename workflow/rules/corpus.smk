# The corpus is never an input, which would miss an edit inside a folder. Its fingerprint is watched instead.


if PLAN.origin == "demo":

    rule write_demo:
        localrule: True
        output:
            directory(RESULTS.demo),
        log:
            log_of("write_demo"),
        params:
            **job("corpus.write_demo", "corpus/demo"),
        shell:
            JOB


if PLAN.origin == "download":

    rule fetch_corpus:
        localrule: True
        output:
            RESULTS.note("download"),
        log:
            log_of("fetch_corpus"),
        params:
            **job("corpus.fetch", "corpus/download.py", name=SETTINGS.corpus, cache=str(SETTINGS.cache_folder())),
        shell:
            JOB


rule read_corpus:
    localrule: True
    input:
        {"demo": RESULTS.demo, "download": RESULTS.note("download"), "own": []}[PLAN.origin],
    output:
        CORPUS,
        RESULTS.left_out,
    log:
        log_of("read_corpus"),
    params:
        **job(
            "corpus.read",
            "corpus",
            watch=PLAN.survey.fingerprint,
            path=one_spelling(PLAN.corpus),
            settings=SETTINGS.corpus_settings().model_dump(),
        ),
    resources:
        **needs(),
    shell:
        JOB


rule draw_folds:
    localrule: True
    input:
        CORPUS,
    output:
        DESIGN,
    log:
        log_of("draw_folds"),
    params:
        **job(
            "corpus.draw_folds",
            "corpus",
            watch=fingerprint(SETTINGS.folds),
            given=SETTINGS.folds,
            seed=SETTINGS.seed,
            **SETTINGS.cross_validation.model_dump(),
        ),
    priority: 100
    resources:
        **needs(),
    shell:
        JOB


rule read_other_corpus:
    localrule: True
    output:
        corpus_files(RESULTS.other_corpus("{other}")),
    log:
        log_of("read_other_corpus", "other"),
    params:
        **job(
            "corpus.read_other",
            "corpus",
            watch=lambda w: fingerprint(SETTINGS.transfer[w.other].corpus),
            path=lambda w: SETTINGS.transfer[w.other].corpus,
            settings=lambda w: PLAN.other_settings(w.other),
        ),
    priority: 100
    shell:
        JOB
