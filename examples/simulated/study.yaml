# A study in which runs of generation interrupt the RT trials. make_data.py simulated its files.
seed: 1
study:
  title: Sequence learning under a second task
  simulated: true # the pages say so; leave this out for real data
  data:
    files: data/*.csv
    columns: {subject: participant, group: condition, stimulus: position, response: key}
    tasks: {respond: rt, generate: generation}
    rt_unit: s
    keys: {j: 1, k: 2, l: 3}
  material:
    second_order: 1 2 1 3 2 3
    noise: 0.15
  conditions:
    blocks_per_epoch: 2
  exclude:
    - {rule: first_trials, count: 2, per: run}
    - {rule: errors}
    - {rule: sd, limit: 3, by: [subject, block]}
  curves:
    rt: {within: [block, regularity], between: [group]}
    errors: {measure: error_rate, within: [epoch, regularity], between: [group]}
  anovas:
    learning:
      title: Learning in RT
      within: [epoch, regularity]
      between: [group]
      contrasts: [{factor: regularity, by: group}]
  mixed_models:
    learning: {title: Learning in single RTs, log: true, within: [regularity], between: [group]}
  scores:
    learning: {difference: {regularity: [irregular, regular]}, between: [group]}
  generation:
    by: [group]
  ngrams:
    lengths: [3]
    by: [group]
  learners: {}
  labels:
    regularity: trial type
    group: {levels: {single: Single task, dual: Dual task}}
