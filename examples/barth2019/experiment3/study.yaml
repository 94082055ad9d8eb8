# Barth, Stahl & Haider (2019), Experiment 3. The authors' file is downloaded on the first run: see ../../README.md.
seed: 2019
study:
  title: A reanalysis of Barth, Stahl & Haider (2019), Experiment 3
  data:
    download:
      url: https://raw.githubusercontent.com/methexp/pdl2/f9303380d07f614add3b9e4be715c397a0cc01c8/data/{name}
      folder: ../data
      checksums:
        pdl10.RData: a1d846df58cee10d912bc38879deff1cec49c6243932ae791c86b5b6ba6fd8d8
    files: ../data/pdl10.RData
    sheet: Acquisition
    # The authors' own scoring is not used. The groups had a pure rule (psoc), a mixed one (fsoc) or none (rand).
    columns: {subject: id, group: Material, block: Block number, stimulus: P, response: R, rt: SRI, error: null}
    generation:
      files: ../data/pdl10.RData
      sheet: Generation
      columns: {group: Material, block: Block number, response: R, rt: null}
  material:
    # Everyone had a rule of their own, which goes once through all 30 pairs. This one gives the length and symbols.
    second_order: 1 2 4 1 3 5 6 3 4 6 5 4 3 2 1 5 3 1 4 2 5 1 6 2 3 6 4 5 2 6
    noise: 0.125
    avoid: [repeats, reversals]
    assignment: infer
    # The authors scored each member of the random group by a rule that they drew at random. No stimulus tells which.
    # Here each takes a trained person's rule, so every F that includes that group differs from the published one.
    exceptions:
      - {where: group == 'rand', random: 123456}
  exclude:
    - {rule: first_trials, count: 2}
    - {rule: errors}
    - {rule: after_error}
    - {rule: where, when: not 50 < rt < 1000, name: extreme, description: RTs outside 50 to 1000 ms}
    - rule: where
      name: misinstructed
      task: generation
      when: faulty.instructions == 1
      description: the generation of people who were given wrong instructions
  curves:
    rt: {within: [block, regularity], between: [group]}
    errors: {measure: error_rate, exclude: [first_trials], within: [block, regularity], between: [group]}
  anovas:
    rt: &rt
      title: RT
      within: [block, regularity]
      between: [group]
    rt_trained: {<<: *rt, title: RT with either rule, where: group != 'rand'}
    rt_pure: {<<: *rt, title: RT with a pure rule, where: group == 'psoc', between: []}
    rt_mixed: {<<: *rt, title: RT with a mixed rule, where: group == 'fsoc', between: []}
    rt_random: {<<: *rt, title: RT with random material, where: group == 'rand', between: []}
    errors: &errors
      <<: *rt
      title: Errors
      measure: error_rate
      exclude: [first_trials]
    errors_pure: {<<: *errors, title: Errors with a pure rule, where: group == 'psoc', between: []}
    errors_mixed: {<<: *errors, title: Errors with a mixed rule, where: group == 'fsoc', between: []}
    errors_random: {<<: *errors, title: Errors with random material, where: group == 'rand', between: []}
    generation: &generation
      title: Regular responses in generation
      task: generation
      measure: regular_rate
      # After a repeat no response is regular or irregular, so those trials are left out too.
      exclude:
        - misinstructed
        - {rule: first_trials, count: 2, task: generation}
        - {rule: repeats, task: generation}
        - {rule: trills, task: generation}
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
    where: group != 'rand'
    by: [group, PD instruction]
  learners: {}
