include: "workflow/Snakefile"


# An included file's default target does not count.
rule default:
    default_target: True
    localrule: True
    input:
        rules.all.input,
