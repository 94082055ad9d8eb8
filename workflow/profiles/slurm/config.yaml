# Runs the workflow through SLURM. docs/cluster.md says how to name a partition and an account.
executor: slurm
jobs: 100 # queued or running at once
cores: 2 # the most that one job asks for
local-cores: 2 # for the light rules, which stay on the machine that submits
scheduler: greedy
latency-wait: 60 # seconds for a shared file system to show a job's files
rerun-incomplete: true

default-resources:
  mem_mb: 2000
  runtime: 30 # minutes

# A study's stages mostly take less time than a queue does, so they go as one job.
groups:
  simulate: study
  read: study
  exclude: study
  check: study
  sample: study
  curves: study
  anovas: study
  generation_accuracy: study
  hmm_fits: study
  guessing: study
  distances: study
  ngrams: study
