# A follow-up to Experiment 1 of Barth, Stahl & Haider (2019): training on their rule, and then free generation under
# inclusion and exclusion, in both orders. It has no data yet, so its participants are simulated. README.md has the steps.
seed: 2027
study:
  title: Inclusion and exclusion after training on a probabilistic sequence
  material:
    first_order: 2 6 5 3 4 1
    noise: 0.4
  design:
    practice: 24
    blocks_per_session: 8
    trials: 146  # the first trial is neither regular nor irregular, and 87 of the other 145 are regular: 60%
    exact_share: true
    test:
      trials: 120
      instructions: {inclusion: follow, exclusion: avoid}
    keys: [s, d, f, j, k, l]
    key_mapping: fixed
    relabel: true
    groups:
      trained: {size: 24}
  exclude:
    - {rule: first_trials}
    - {rule: errors}
    - {rule: after_error}
  curves:
    rt: {within: [block, regularity]}
  anovas:
    rt:
      title: RT
      within: [block, regularity]
    generation:
      title: Regular responses in generation
      task: generation
      measure: regular_rate
      exclude: [{rule: first_trials, task: generation}, {rule: repeats, task: generation}]
      within: [instruction]
      between: [order]
  power:
    grid: {sizes: [8, 16, 24], effects_ms: [30], replications: 40}
