include: "workflow/Snakefile"


rule all:
    default_target: True
    localrule: True
    input:
        rules.report.output,
        rules.stack.input,
        rules.audit.input,
        rules.mangalore.input,
        rules.cuni.input if PLAN.tagger != "none" else [],
        [path for system in PLAN.systems for path in paths(RESULTS.model(system))],
        [path for system in SETTINGS.systems for path in paths(RESULTS.feature_list(system))],
