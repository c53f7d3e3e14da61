# Every setting, with its default. To change one, edit it here, or put only that one in a file of your own and
# pass --configfile FILE, or pass --config KEY=VALUE. docs/settings.md has examples.

# ---- Everyday settings ----

corpus: demo          # a table, a folder or a zip file; "demo" is generated, and "pelic" is downloaded
name: null            # results go to results/NAME; by default the corpus's file or folder name
language: en          # the language that the texts are written in
tagged: null          # a CoNLL-U file that replaces tagging
folds: null           # a table of given folds, with the columns id and fold
text_column: null     # by default the column called "text"
l1_column: null       # by default "l1"
author_column: null   # by default "author"; "none" says that each text has a writer of its own
seed: 0

# ---- The corpus ----

reading:              # each is found from the file itself unless it is set here
  encoding: null      # such as cp1251
  separator: null     # such as ";"
  sheet: null         # of a workbook
  id_column: null
  prompt_column: null
  proficiency_column: null
  split_column: null
  fold_column: null
  file_column: null   # names a text file for each row, in place of a text column
  corrected_column: null  # a corrected version of each text; by default "corrected"
  name_pattern: null  # fields in the files' names, such as "{l1}_{author}_{prompt}.txt"
  check_labels: true  # stop if nearly every text holds its own label

study:
  min_writers: 5      # an L1 with fewer is left out
  min_words: 0        # a shorter text is left out
  keep: {}            # only rows with these values, such as {proficiency: [B1]}
  groups: {}          # L1s to merge, such as {Slavic: [Polish, Czech]}; any other L1 stays as it is
  balance: []         # columns on which to make the L1s equal by sampling, such as [proficiency]

cross_validation:
  folds: 10
  repeats: 1          # each repeat draws new folds, from the next seed

tagger:
  source: auto        # compact, official, a folder of Stanza models, or none; auto is compact for English, else official
  check_language: true
  shard_megabytes: 2  # of corpus for each tagging job

cache: null           # where downloads are kept; by default firstlang's folder in the user's cache

# ---- Systems ----

filter:               # CUNI's basic filtering
  min_df: 4
  min_rf: 0.02
  min_gain: 0
  mdl: true           # count a gain only where it passes Fayyad and Irani's test

frequent:             # a step for your own systems: it keeps what is in this many training texts
  min_df: 2
  most: null          # features of a pattern; past that, only the commonest are kept

comb:
  operators: [OR]     # any of AND, OR, XOR, AND NOT
  rounds: 1
  candidates: 3000    # how many features, from the most informative down, are paired

bootstrap:
  resamples: 25
  majority: 0.5       # a condition must hold on more than this share of them

svm:                  # as in R's e1071
  kernel: polynomial  # or linear, radial, sigmoid
  degree: 1
  gamma: 0.0004
  cost: 1

linear_svm:           # a learner for your own systems: each L1 against the rest
  cost: 1
  balanced: false     # true weighs all L1s alike

forest:
  trees: 100
  split_features: null  # tried at each split; by default the square root of their number

mangalore:
  weights: {bayes: 2, svm: 3, forest: 2}

stack:
  extra_views: []     # any patterns, such as [p, sp]

encoder:              # for the system stack-encoder
  model: auto         # RoBERTa for English, else XLM-RoBERTa; or NAME or NAME@REVISION on Hugging Face, or a folder
  precision: auto     # the quickest that the processor has; or float32, or int8

candidates:
  coverage: 0.9       # of each L1's texts should have it among their candidates

# Your own systems and votes, by name. For example:
#   lean: {patterns: l+p, selection: [basic, fcbf, comb, fcbf], learner: svm}
#   trio: {vote: [lean, stack, mangalore-svm], weights: [1, 1.5, 1]}
systems: {}

# Scored in the default run, beside both papers' systems and your own.
compare: [stack, unigram-svm]

# ---- Checks and reports ----

audit:
  systems: [stack]
  columns: []         # more columns that might give the L1 away, such as [school, age]
  mask: []            # more words to mask

# Other corpora to score with the models of this one. For example:
#   icnale: {corpus: /data/icnale, labels: {CHN: Chinese, KOR: Korean}}
transfer: {}

statistics:
  resamples: 2000     # of authors, for intervals and tests

# Your own hypotheses, each as a query. For example:
#   be-agree: '[lemma="be"] [lemma="agree"]'
measures: {}

markers:
  patterns: [n, sp]   # whose features are compared between L1s
  top: 10             # for each L1 and pattern
  false_discovery_rate: 0.05
  examples: false     # true quotes learners' sentences in the report

experiments:
  pattern: n
  kernels: [linear, polynomial, radial, sigmoid]
  gammas: [0.0001, 0.0004, 0.0016]
  costs: [0.1, 1, 10]
  trees: [50, 200, 500]
  split_features: [5, 20, 80]
  min_dfs: [2, 4, 8, 16]
  min_gains: [0.002, 0.005, 0.01]  # each in place of the MDL test
  shares: [0.1, 0.25, 0.5, 0.75, 1]  # of the training authors, for the learning curve
  curve_systems: [l+a, unigram-svm, stack]

cluster:              # read only under --profile slurm
  account: null
  partition: null
  gpu_partition: null
  gpus: 0             # for each tagging or encoder job
