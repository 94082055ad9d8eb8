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
  curves: study
  anova: study
  hmm_fits: study
  guessing: study
  distances: study
  correlations: study
  study_sample: study
  study_curves: study
  study_anovas: study
  study_accuracy: study
  study_hmms: study
  study_ngrams: study
