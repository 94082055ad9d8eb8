# Stahl, Barth & Haider (2015). The authors' files are downloaded on the first run: see ../README.md.
seed: 2015
study:
  title: A reanalysis of Stahl, Barth & Haider (2015)
  data:
    download:
      url: https://raw.githubusercontent.com/mariusbarth/pdl1-workshop/515f5aee69740c7e58b085994aed08cacffb13d7/data/{name}
      checksums:
        acquisition-task.rds: 15f103525904cfc5126376304f2f60ff5bf274cf04997e1c6cfd74ed8c59b162
        generation-task.rds: 37301f77aa51143720d23413f3055edb17192ea54b5dbb006d7060a7e5459256
    files: data/acquisition-task.rds
    columns: {subject: id, group: material, stimulus: S, response: R, rt: SRI, error: error}
    where: included_participant and material != 'No-learning' # that group's rows are placeholders
    generation:
      files: data/generation-task.rds
      columns: {group: material, response: R, correct: correct_SOC}
      where: included_participant
  material:
    # This is exactly what the Random group had. The Permuted group also had two frequent locations, which this grammar
    # lacks. If they generate those more often, both they and their simulated guessers come out further from it.
    random: 123456
    avoid: [repeats, reversals]
  exclude:
    - {rule: first_trials}
    - {rule: errors}
    # Missing RTs and RTs of 0 or less are removed by two rules, because the authors removed only the first kind. The
    # ANOVA with their filters stops `before` the second rule.
    - {rule: impossible, keep_nonpositive: true}
    - {rule: where, when: rt <= 0, name: nonpositive, description: RTs of 0 ms or less}
    - {rule: sd, limit: 3, by: [subject, block]}
  curves:
    rt: {within: [block], between: [material]}
    errors: {measure: error_rate, within: [block], between: [material]}
  anovas:
    stahl_rt_positive_3sd:
      title: RT, trimmed
      within: [block]
      between: [material]
    stahl_rt_authors_filters:
      title: RT, with the authors' filters alone
      before: nonpositive
      within: [block]
      between: [material]
    stahl_generation:
      title: Generation accuracy
      task: generation
      measure: accuracy
      where: &scored trial > 2 and repetition == 0 and post_repetition == 0
      within: [PD_instruction]
      between: [material, generation, order]
      contrasts: [{factor: PD_instruction}]
  generation:
    where: generation == 'Free' # cued responses form no sequence
    by: [material, PD_instruction]
  generation_accuracy:
    where: *scored
    chance: 20 # percent: a guess among the five locations other than the last one
  ngrams:
    lengths: [2, 3]
    by: [material]
  learners: {}
