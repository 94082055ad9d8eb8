# The study of docs/tutorial.md. Run `python make_data.py` first, which simulates its files.
seed: 1
study:
  title: Sleep and the consolidation of an alternating sequence
  simulated: true

  data:
    files: data/ASRT_subject*_output.csv
    columns: {trial: trial_number, stimulus: correct_pos, response: key_press}
    where: trial_type == 'serial-reaction-time' and is_practice != 1 and first_response != 0
    keys: {83: 1, 70: 2, 74: 3, 76: 4}
    participants:
      files: data/participants.csv
      columns: {group: grp}

  material:
    asrt: 1r2r3r4r
    warm_up: 5
    assignment: infer
  conditions:
    blocks_per_epoch: 5

  exclude:
    - {rule: accuracy, min: 0.8, per: session}
    - {rule: first_trials, count: 7}
    - {rule: errors}
    - {rule: bounds, min: 100, max: 1500}

  curves:
    rt: {within: [epoch, asrt_trial], between: [group]}
  anovas:
    rt:
      title: Learning in RT
      measure: median_rt
      where: session == 1
      within: [epoch, triplet]
      between: [group]
  mixed_models:
    rt:
      title: Learning in single RTs
      log: true
      within: [session, triplet]
      between: [group]
    errors:
      title: Learning in errors
      measure: error_rate
      exclude: [accuracy, first_trials]
      within: [triplet]
  scores:
    learning:
      difference: {triplet: [low, high]}
      within: [session]
      between: [group]
    consolidation:
      difference: {triplet: [low, high], epoch: [4, 3]}
      between: [group]
      correlate_with: [age_yrs]
  learners:
    contestants: [ngram, ideal_observer]

  labels:
    age_yrs: age
    asrt_trial:
      levels: {random-low: "Random, low", random-high: "Random, high", pattern: Pattern}
    group:
      levels: {wk: Wake, slp: Sleep}
    session:
      levels: {1: Training, 2: Retest}
    triplet:
      label: triplet frequency
      levels: {low: Low, high: High}
