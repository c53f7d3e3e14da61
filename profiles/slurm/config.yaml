# The account, the partitions and the GPUs are the `cluster` settings. Each rule states its own memory and time.
executor: slurm
jobs: 100
local-cores: 2  # small jobs and downloads run where the command was typed, often a shared login node
retries: 2  # the second attempt asks for twice the memory and time, the third for three times
latency-wait: 60  # a shared file system may be slow to show another node's files
slurm-init-seconds-before-status-checks: 10
slurm-pass-command-as-script: true  # otherwise a second shell reads the $ and quotes in --config
