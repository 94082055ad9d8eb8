# The whole workflow at a size for tests. It is laid over config.yaml, and its results mean nothing.
replications: 2
rival_replications: 1
batch_size: 1
visser2007:
  generation: {starts: 4, baseline: 2}
  # Every other analysis is switched on too.
  mixed_models:
    learning: {log: true, where: block_in_session >= 5, within: [sequence], contrasts: [{factor: sequence}]}
  scores:
    learning: {where: block_in_session >= 5, difference: {sequence: [random, grammatical]}, within: [session], splits: 20}
  generation_accuracy: {where: run_trial == 1}
  bootstrap: {resamples: 2, best: 1}
  comparison: {states: [2], starts: 1, iterations: 5}
  learners: {contestants: [ngram, srn, ideal_observer], search: {srn: {rate: [0.15]}}}
  power:
    grid: {sizes: [2, 3], blocks: null, effects: [1], starts: 2, replications: 2}
cleeremans1997:
  design: {blocks_per_session: 8, groups: {Flat: {size: 3}, Incremental: {size: 3}}}
  scoring: {networks: 4, replication_networks: 2, probe_trials: 300}
  power:
    learning: {last_blocks: 16}
    full: {sizes: [3], blocks: null, effects: [1], replications: 2}
robustness:
  distance: {knowledge: [0.7], sizes: [], draws: 2, guessing_draws: 3, thresholds: [0.01], jobs: 1}
  habits: {learning: [], habits: [], replications: 2, starts: 2}
  false_positives: {replications: 2, starts: 2}
  recovery: {people: 3, blocks: 2, materials: {Second order: null, ASRT: null}, strengths: [1]}
  regimen:
    grid: {initial_weights: [0.5], rate: [0.15], momentum: [0, 0.5], fast_rate: [0.2], loss: [squared]}
    grid_networks: 2
    hidden: [5, 15]
    hidden_networks: 2
    networks: 2
  embeddings:
    sets: 2
    networks: 2
    other_favours: [2]
    other_networks: 2
    participants: 2
    reber: {strings: 200, embedded_strings: 200, shorter_training: [100], networks: 1, test_strings: 20}
