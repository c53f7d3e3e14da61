# Rebuilds the compact English model. This file stands alone:
#   snakemake --snakefile workflow/rules/tagger_training.smk --cores 1 [--config treebank=FOLDER]
import sys
from pathlib import Path

import pooch

TREEBANK_URL = (
    "https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb"
)
TREEBANK_SHA256 = {
    "train": "3fb78e2b55482c8ee00caa653af436c88c9e5bc9a73ce26e4ae3ddc79d2b7e7b",
    "dev": "531a54ff90d6ab12201c5a50c3e78e6ddac4de69abc4bce5d275d3cd29efe2b6",
    "test": "e266e515a0a7547657ed3d90d9ba46487d6bd251f27ad4269d4e8a427c8555cd",
}
FETCHED_TREEBANK = "build/ud-english-ewt/en_ewt-ud-{split}.conllu"


rule compact_tagger:
    input:
        config.get("treebank") or expand(FETCHED_TREEBANK, split=TREEBANK_SHA256),
    output:
        directory("build/compact"),
    log:
        "build/compact.log",
    params:
        python=sys.executable,
        treebank=lambda wildcards, input: config.get("treebank") or Path(input[0]).parent,
    threads: 1
    shell:
        "{params.python:q} -m firstlang.tagging.training train {params.treebank:q} {output:q} > {log:q} 2>&1"


rule fetch_treebank:
    output:
        FETCHED_TREEBANK,
    params:
        url=config.get("treebank_url", TREEBANK_URL),
    localrule: True
    run:
        path = Path(output[0])
        pooch.retrieve(f"{params.url}/{path.name}", TREEBANK_SHA256[wildcards.split], path.name, path.parent)
