# Another corpus is read and annotated by the same rules as this one, under the name transfer/NAME.
stage("Scoring on the other corpora")


rule match_corpora:
    localrule: True
    input:
        design=DESIGN,
        corpus=CORPUS,
        other_corpus=list(RESULTS.corpus("transfer/{other}")),
        familiarity=RESULTS.familiarity,
    output:
        match=RESULTS.match("{other}"),
    params:
        labels=lambda w: SETTINGS.transfer[w.other].labels,
        groups=lambda w: SETTINGS.study.groups,
        check_language=SETTINGS.tagger.check_language,
    priority: FIRST
    threads: EVERY_CORE
    shell:
        job("transfer.match_corpora")


rule transfer:
    input:
        design=DESIGN,
        corpus=CORPUS,
        annotations=lambda w: dense_annotations_of(PLAN.spec(w.system)),
        features=lambda w: features_of(PLAN.spec(w.system)),
        match=RESULTS.match("{other}"),
        other_corpus=list(RESULTS.corpus("transfer/{other}")),
        other_annotations=lambda w: annotations_for(sources_of(PLAN.spec(w.system)), f"transfer/{w.other}"),
    output:
        predictions=RESULTS.transferred("{system}", "{other}"),
        csv=RESULTS.transfer_csv("{system}", "{other}"),
    params:
        spec=lambda w: PLAN.spec(w.system),
    resources:
        **needs(memory=100, seconds=30),
    shell:
        job("transfer.predict")


stage("")  # with no other corpus, this is only an empty table


rule transfer_table:
    localrule: True
    input:
        corpus=CORPUS,
        matches=list(map(RESULTS.match, SETTINGS.transfer)),
        predictions=[RESULTS.transferred(system, name) for name, own in SETTINGS.transfer.items() for system in own.systems],
    output:
        tables=reported(RESULTS.tables("transfer"), "Scores"),
    params:
        resampling=RESAMPLING,
    shell:
        job("scores.transfer")
