# Barth, Stahl & Haider (2019), Experiment 1. The authors' file is downloaded on the first run: see ../../README.md.
seed: 2019
study:
  title: A reanalysis of Barth, Stahl & Haider (2019), Experiment 1
  data:
    download:
      url: https://raw.githubusercontent.com/methexp/pdl2/f9303380d07f614add3b9e4be715c397a0cc01c8/data/{name}
      folder: ../data
      checksums:
        pdl9.RData: a25c6540a74eb58dd3d858c3ea1ceb85397bb04b67167d4eb6c5e69d51b4d176
    files: ../data/pdl9.RData
    sheet: Acquisition
    # The authors' own scoring is not used. SRI is the time since the stimulus.
    columns: {subject: id, group: InstrExpl, block: Block number, stimulus: P, response: R, rt: SRI, error: null}
    generation:
      files: ../data/pdl9.RData
      sheet: Generation
      columns: {group: InstrExpl, block: Block number, response: R, rt: null}
  material:
    first_order: 2 6 5 3 4 1
    noise: 0.4
  conditions:
    # As published. Guessers then have equal odds, so a habit can bring generation nearer to the grammar than they are.
    confounds: keep
  exclude:
    - {rule: first_trials}
    - {rule: errors}
    - {rule: after_error}
    - {rule: where, when: not 50 < rt < 1000, name: extreme, description: RTs outside 50 to 1000 ms}
  curves:
    rt: {within: [block, regularity]}
    errors: {measure: error_rate, exclude: [first_trials], within: [block, regularity]}
  anovas:
    rt:
      title: RT
      within: [block, regularity]
    errors:
      title: Errors
      measure: error_rate
      exclude: [first_trials]
      within: [block, regularity]
    generation: &generation
      title: Regular responses in generation
      task: generation
      measure: regular_rate
      exclude: [{rule: first_trials, task: generation}, {rule: repeats, task: generation}]
      within: [PD instruction]
      between: [group, Order]
    inclusion:
      <<: *generation
      title: Regular responses under inclusion
      where: "`PD instruction` == 'Inclusion'"
      within: []
    exclusion:
      <<: *generation
      title: Regular responses under exclusion
      where: "`PD instruction` == 'Exclusion'"
      within: []
    # The column vR.revealed says whether and when the person was told what follows their last response.
    revealed:
      <<: *generation
      title: Revealed transitions
      where: vR.revealed != 'not'
    practice_between:
      <<: *generation
      title: Revealed transitions under inclusion, in groups with and without practice
      where: >-
        `PD instruction` == 'Inclusion' and vR.revealed in ['preT', 'postT.recently']
        and group in ['Expl.One', 'Expl.NoOne']
      within: []
      between: [group]
    practice_within:
      <<: *generation
      title: Revealed transitions under inclusion, practised or not, in the Transfer group
      where: "`PD instruction` == 'Inclusion' and vR.revealed in ['preT', 'postT.recently'] and group == 'Expl.OneOne'"
      within: [vR.revealed]
      between: []
  generation:
    by: [group, PD instruction]
  learners: {}
