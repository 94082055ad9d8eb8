# Barth, Stahl & Haider (2019), Experiment 2. The authors' file is downloaded on the first run: see ../../README.md.
seed: 2019
study:
  title: A reanalysis of Barth, Stahl & Haider (2019), Experiment 2
  data:
    download:
      url: https://raw.githubusercontent.com/methexp/pdl2/f9303380d07f614add3b9e4be715c397a0cc01c8/data/{name}
      folder: ../data
      checksums:
        pdl7.RData: 32a1672a726eb3d4097a9793912624de6390f67b5598ff15d6c17bd334974ba8
    files: ../data/pdl7.RData
    sheet: Acquisition
    # The authors' own scoring is not used. SRI is the time since the stimulus.
    columns: {subject: id, group: Material, block: Block number, stimulus: P, response: R, rt: SRI, error: null}
    generation:
      files: ../data/pdl7.RData
      sheet: Generation
      columns: {group: Material, block: Block number, response: R, rt: null}
  material:
    first_order: 2 6 5 3 4 1
    noise: 0.4
    # As published, someone who had random order is scored by the rule that their stimuli happened to follow most
    # often. For those who were told that 6 follows 2, only rules with that transition are tried.
    exceptions:
      - {where: group == 'Random', random: 123456, assignment: closest}
      - where: group == 'Random' and Condition == 'One transition revealed'
        random: 123456
        assignment: closest
        including: 2 6
  conditions:
    # As published. Guessers then have equal odds, so a habit can bring generation nearer to the grammar than they are.
    confounds: keep
  exclude:
    - {rule: first_trials}
    - {rule: errors}
    - {rule: after_error}
    # The authors' limits apply to the time since the last response, which is 250 ms longer than the RT. They therefore
    # keep anticipations, whose RTs are 0 or less.
    - {rule: impossible, keep_nonpositive: true}
    - rule: where
      name: extreme
      when: not 50 < rt + 250 < 1000
      description: responses outside 50 to 1000 ms after the last one
  curves:
    rt: {within: [block, regularity], between: [group]}
    errors: {measure: error_rate, exclude: [first_trials], within: [block, regularity], between: [group]}
  anovas:
    rt: &rt
      title: RT
      within: [block, regularity]
      between: [group]
    rt_random: {<<: *rt, title: RT with random material, where: group == 'Random', between: []}
    rt_probabilistic: {<<: *rt, title: RT with the sequence, where: group == 'Probabilistic', between: []}
    errors: &errors
      <<: *rt
      title: Errors
      measure: error_rate
      exclude: [first_trials]
    errors_random: {<<: *errors, title: Errors with random material, where: group == 'Random', between: []}
    errors_probabilistic: {<<: *errors, title: Errors with the sequence, where: group == 'Probabilistic', between: []}
    generation: &generation
      title: Regular responses in generation
      task: generation
      measure: regular_rate
      exclude: [{rule: first_trials, task: generation}, {rule: repeats, task: generation}]
      within: [PD instruction]
      between: [group, Condition, Order]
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
  generation:
    by: [group, Condition, PD instruction]
  learners: {where: rt > 50} # the contest leaves out anticipations, as the other two experiments do
