# Tagging, and any other annotator. The shards fill a cache, from which `annotate` puts the corpus together.
stage(lambda w: ANNOTATORS[w.annotator].doing)

# Stanza's official models, and most others, are far larger than the built-in ones.
MODEL_SIZE = 1 if SETTINGS.language == "en" and SETTINGS.tagger.source in ("auto", "compact", "none") else 16


rule prepare_annotator:
    localrule: True
    input:
        corpus=CORPUS,
        needs=lambda w: annotators_for(ANNOTATORS[w.annotator].needs),
    output:
        prepared=RESULTS.annotator("{annotator}"),
    params:
        settings=lambda w: PLAN.annotator_settings(w.annotator),
    priority: FIRST
    threads: EVERY_CORE
    shell:
        job("annotation.prepare", modules=lambda w: [ANNOTATORS[w.annotator].module])


rule annotate_shard:
    input:
        texts=list(RESULTS.corpus("{corpus}")),
        prepared=RESULTS.annotator("{annotator}"),
        needs=lambda w: annotations_for(ANNOTATORS[w.annotator].needs, w.corpus),
    output:
        done=RESULTS.shard("{annotator}", "{shard}", "{corpus}"),
    params:
        cache=lambda w: RESULTS.cache(w.corpus) / w.annotator,
        shards=lambda w: PLAN.shards(w.annotator, w.corpus),
    priority: 40
    resources:
        **needs(
            memory=lambda w: 5 + ANNOTATORS[w.annotator].megabytes * MODEL_SIZE**0.5 / max(PLAN.megabytes(OWN_CORPUS), 0.001),
            seconds=lambda w: ANNOTATORS[w.annotator].seconds * MODEL_SIZE / PLAN.shards(w.annotator, w.corpus),
            base=100,
            gpu=True,
        ),
    shell:
        job("annotation.annotate_shard")


rule annotate:
    localrule: True
    input:
        texts=list(RESULTS.corpus("{corpus}")),
        prepared=RESULTS.annotator("{annotator}"),
        needs=lambda w: annotations_for(ANNOTATORS[w.annotator].needs, w.corpus),
        shards=lambda w: [RESULTS.shard(w.annotator, n, w.corpus) for n in range(PLAN.shards(w.annotator, w.corpus))],
    output:
        annotations=RESULTS.annotations("{annotator}", "{corpus}"),
    params:
        cache=lambda w: RESULTS.cache(w.corpus) / w.annotator,
        tagged=lambda w: PLAN.tagged(w.annotator, w.corpus),
    priority: FIRST
    threads: lambda w: EVERY_CORE if ANNOTATORS[w.annotator].is_brought(SETTINGS) else 1
    resources:
        **needs(memory=10),
    shell:
        job("annotation.annotate")
