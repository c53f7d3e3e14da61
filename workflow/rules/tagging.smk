# The rules here that can refuse the input take every core, so that no long job starts before they have passed.
EVERY_CORE = 1 if ON_CLUSTER else workflow.cores


if PLAN.tagger == "file":

    rule import_tags:
        input:
            CORPUS,
        output:
            RESULTS.annotations("tags"),
            RESULTS.note("tags"),
        log:
            log_of("import_tags"),
        params:
            **job(
                "annotation.import_tags",
                "tagging/conllu.py tagging/tokens.py",
                watch=fingerprint(SETTINGS.tagged),
                path=SETTINGS.tagged,
            ),
        priority: 50
        threads: EVERY_CORE
        resources:
            **needs(memory=20),
        shell:
            JOB

    ruleorder: import_tags > join_shards

else:

    rule prepare_tagger:
        localrule: True
        input:
            CORPUS,
        output:
            RESULTS.note("tags"),
        log:
            log_of("prepare_tagger"),
        params:
            **job(
                "annotation.prepare_tagger",
                "tagging/sources.py",
                kind=PLAN.tagger,
                source=SETTINGS.tagger.source,
                check_language=SETTINGS.tagger.check_language,
                cache=str(SETTINGS.cache_folder()),
            ),
        priority: 50
        threads: EVERY_CORE
        shell:
            JOB


rule prepare_encoder:
    localrule: True
    output:
        RESULTS.note("encoder"),
    log:
        log_of("prepare_encoder"),
    params:
        **job("annotation.prepare_encoder", "", model=SETTINGS.encoder.model, cache=str(SETTINGS.cache_folder())),
    priority: 50
    threads: EVERY_CORE
    shell:
        JOB


rule annotate_shard:
    input:
        CORPUS,
        RESULTS.note("{source}"),
    output:
        RESULTS.shard("{source}", "{shard}"),
    log:
        log_of("annotate_shard", "source", "shard"),
    params:
        **job(
            "annotation.annotate_shard",
            "patterns/cache.py",
            shards=PLAN.shards,
            version=lambda w: PLAN.annotator_version(w.source),
        ),
    priority: 40
    resources:
        **needs(memory=5, seconds=300 / PLAN.shards, base=2500, gpu=True),
    shell:
        JOB


rule join_shards:
    localrule: True
    input:
        lambda w: [RESULTS.shard(w.source, shard) for shard in range(PLAN.shards)],
    output:
        RESULTS.annotations("{source}"),
    log:
        log_of("join_shards", "source"),
    params:
        **job("annotation.join_shards", "", shards=PLAN.shards),
    priority: 40
    resources:
        **needs(),
    shell:
        JOB
