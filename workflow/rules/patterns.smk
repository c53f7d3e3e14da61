EXTRACTION = "patterns/catalog.py patterns/documents.py patterns/features.py patterns/ngrams.py"


rule extract_pattern:
    input:
        RESULTS.annotations("tags"),
    output:
        RESULTS.features("{pattern}"),
    log:
        log_of("extract_pattern", "pattern"),
    params:
        **job("features.extract", f"{EXTRACTION} patterns/tag_layers.py"),
    priority: 30
    resources:
        **needs(memory=40),
    shell:
        JOB


rule filter_pattern:
    input:
        DESIGN,
        RESULTS.features("{pattern}"),
    output:
        paths(RESULTS.filtered("{pattern}", "{evaluation}")),
    log:
        log_of("filter_pattern", "pattern", "evaluation"),
    params:
        **job("features.filter_pattern", "selection", steps=lambda w: recipe_of(w.pattern)["parts"][w.pattern]),
    priority: 20
    resources:
        **needs(memory=20),
    shell:
        JOB
