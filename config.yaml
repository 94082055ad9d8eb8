# The science of the rebuild. Change a value, run `make`, and only what depends on it is computed again.
# docs/config.md lists every key, and docs/methods.md every choice that the papers leave open.

seed: 20071997
replications: 100 # how often each paper's study is simulated, for the ledger's verdicts
rival_replications: 40 # under each rival and each intervention, and never more than `replications`
batch_size: 10 # replications in one job; it changes no result

visser2007:
  title: Visser, Raijmakers & Molenaar (2007)
  material:
    # From, symbol, to, with equal odds out of a node. Reconstructed from the paper's worked strings.
    arcs:
      - [1, A, 3]
      - [1, B, 2]
      - [2, C, 5]
      - [3, D, 4]
      - [4, B, 6]
      - [5, A, 4]
      - [5, D, 1]
      - [6, C, 5]
      - [6, D, 1]
  design:
    sessions: 4
    blocks_per_session: 6
    trials: 395 # RT trials in a block
    random_blocks: [6, 12, 18, 24]
    start: first
    keys: [1, 2, 4, 5]
    groups:
      Experiment 1: {size: 7}
      Experiment 2:
        size: 8
        generation: {runs: 19, trials: 105, length: [3, 7], rt_length: [17, 23]}
  participants:
    learner: lag_buffer # or any other in src/seqknow/learners, such as srn, aarn or none
    lags: 4
    # Found by `make calibrate`. docs/methods.md explains them, and lists the values that were not tuned.
    decay: 0.501
    rate: 0.00311
    rate_sd: 0.608
    rate_trials: 11600
    drift_shown: 11.1
    drift_expected: 15.9
    threshold: 1.8
    motor_ms: 189
    practice_ms: 1.89
    lapse: 0.0138
    sharpness_first: 2.37
    sharpness_later: 1.05
    reversal_odds: 0.75
    fresh_odds: 3.26
    slow_blocks: [{subject: 3, block: 15, ms: 100}] # one outlying block, like the one that the paper describes
  conditions:
    columns:
      block_in_session: (block - 1) % 6 + 1
      pair: ceil((block - session + 1) / 2) # of successive grammatical blocks
      analysed: subject != 3 # the paper drops the participant with the slow block
  exclude:
    - {rule: after_generation}
    - {rule: errors}
    - {rule: sd, limit: 3, by: [subject, block]}
  curves:
    rt: {where: analysed, within: [block], between: [group], confidence: 0.95}
    accuracy: {measure: accuracy, within: [block], between: [group]}
    prediction:
      {task: generation, measure: accuracy, where: run_trial == 1 and sequence == 'grammatical', within: [pair]}
  anovas:
    # Grammaticality x practice, on the last two blocks of each session. `_all` keeps the dropped participant.
    exp1: {where: block_in_session >= 5 and group == 'Experiment 1' and analysed, within: [sequence, session]}
    exp1_all: {where: block_in_session >= 5 and group == 'Experiment 1', within: [sequence, session]}
    exp2: {where: block_in_session >= 5 and group == 'Experiment 2', within: [sequence, session]}
    combined: {where: block_in_session >= 5 and analysed, within: [sequence, session], between: [group]}
    combined_all: {where: block_in_session >= 5, within: [sequence, session], between: [group]}
    exp1_mapping:
      where: block_in_session >= 5 and group == 'Experiment 1' and analysed
      within: [sequence, session]
      between: [mapping]
    exp1_mapping_all:
      {where: block_in_session >= 5 and group == 'Experiment 1', within: [sequence, session], between: [mapping]}
    exp2_mapping:
      where: block_in_session >= 5 and group == 'Experiment 2'
      within: [sequence, session]
      between: [mapping]
    # Grammatical blocks. The printed degrees of freedom imply both experiments, with experiment as a factor.
    session2: {where: sequence == 'grammatical' and session == 2 and analysed, within: [block], between: [group]}
    session2_all: {where: sequence == 'grammatical' and session == 2, within: [block], between: [group]}
    sessions23: {where: sequence == 'grammatical' and 2 <= session <= 3 and analysed, within: [block], between: [group]}
    sessions23_all: {where: sequence == 'grammatical' and 2 <= session <= 3, within: [block], between: [group]}
    sessions34: {where: sequence == 'grammatical' and session >= 3 and analysed, within: [block], between: [group]}
    sessions34_all: {where: sequence == 'grammatical' and session >= 3, within: [block], between: [group]}
    # The first response of each generation run, scored against the stimulus that was scheduled.
    prediction:
      {task: generation, measure: accuracy, where: run_trial == 1 and sequence == 'grammatical', within: [pair]}
  generation:
    by: [block]
    cue: false # the paper fits the generated runs alone
    starts: 300
    floor: 0.002 # the least probability of a transition that the grammar allows
    tolerance: 1.0e-6
    select: bic # the adjusted BIC, or likelihood
    threshold: 0.001 # above it a parameter counts as non-zero; not stated in the paper
    baseline: 20 # fits to simulated guessing
  ngrams:
    lengths: [2, 3, 4]
    by: [session]
    where: sequence == 'grammatical'
    omit: [] # the paper's tests imply one n-gram fewer at each length, perhaps [AB, ABC, ABCA]
  interview: {legal: 14, illegal: 3, mean_length: 3.7} # the paper counts the reports and does not list them
  criteria: # our readings of the paper's words. Only `least_drawn` reruns the replications
    large_fall_percent: 10 # of the first block's RT: a fall over the grammatical blocks above this is "large"
    random_fall_percent: 50 # of that fall: the random blocks' must stay below this
    overall_exceptions: 1 # tests that may differ, if two forms of the analysis are to give the same results "overall"
    least_drawn: 0.1 # Figure 4 draws an ungrammatical transition from this probability, and the claims count those
    near_baseline: 0.1 # nats: about the SD of a fit to guessing
    table_ends: 5 # the least and the most probable quadruples of Table 1, so many of each
    divide_ms: 300 # the RT that is to separate those two sets
    similar_correlations: 0.2 # the paper calls correlations that are .17 apart "similar", and from .24 different
    just_under_percent: 90 # in the audit, "just under 500" is at least this much of 500
    same_rt_percent: 1 # in the audit, how far apart the RTs of CDA and BCDA may be
    # The headlines of the pages on the distance and on transitions.
    usually: 0.5 # what happens in at least this share of the fits or the replications
    large_gap: 0.95 # the quantile of the gaps between two fits to one source that counts as their noise
    rough_percent: 25 # of the printed fall from block 1 to block 23: with more noise, a distance is only rough
    moved: 0.01 # nats: another rule of selection has moved a distance if it changes it by more
  power: # docs/planning.md explains each key
    group: Experiment 2
    learning: {where: block_in_session >= 5, within: [session]} # the paper's grammaticality effect
    comparison: {rate: 0.5} # a second such group, which learns half as fast
    growth: {test: multivariate} # the paper's interaction of grammaticality with practice
    other_measure: null
    ngram: 4
    published: {learning: visser.rt.exp2.grammaticality, growth: visser.rt.exp2.interaction}
    grid: null # a grid small enough for the default build could not answer; `make power` runs `full`
    # The paper had 8 people and 24 blocks. Effects are multiples of the learning rate.
    full: {sizes: [4, 6, 8, 16], blocks: [12, 24], effects: [0.2, 1], replications: 100}
  calibration: # `make calibrate` searches these bounds for the participants' values above
    rounds: 6
    runs: 80
    bounds:
      decay: [0.35, 0.95]
      rate: [0.001, 0.025]
      rate_sd: [0.05, 0.9]
      rate_trials: [1500, 60000]
      drift_shown: [9, 16]
      drift_expected: [5, 25]
      threshold: [1, 3.6]
      motor_ms: [110, 250]
      practice_ms: [1, 100]
      lapse: [0.012, 0.06]
      sharpness_first: [1.2, 5]
      sharpness_later: [0.4, 2.5]
      reversal_odds: [0.1, 1]
      fresh_odds: [1, 6]
  rivals: # other kinds of participant, each with the settings that differ from ours. A non-learner is always added
    last_stimulus:
      title: sees only the last stimulus
      participants:
        lags: 1
        # Found by `make calibrate`.
        rate: 0.00813
        rate_sd: 0.121
        rate_trials: 37400
        drift_shown: 12.1
        drift_expected: 7.73
        threshold: 1.68
        motor_ms: 162
        practice_ms: 21.9
        lapse: 0.0361
        sharpness_first: 1.69
        sharpness_later: 0.916
        reversal_odds: 0.968
        fresh_odds: 3.59
      bounds: {decay: null}
    srn:
      title: is an SRN
      participants:
        learner: srn
        # Found by `make calibrate`.
        rate_sd: 0.447
        drift_shown: 13.9
        drift_expected: 8.42
        threshold: 1.69
        motor_ms: 186
        practice_ms: 12
        lapse: 0.0393
        sharpness_first: 3.02
        sharpness_later: 2.34
        reversal_odds: 0.266
        fresh_odds: 3.47
        network: {rate: 0.034, fast_rate: 0.5, initial_weights: 0.847}
      bounds:
        decay: null
        rate: null
        rate_trials: null
        network.rate: [0.01, 0.5]
        network.fast_rate: [0.02, 0.5]
        network.initial_weights: [0.2, 2]
    no_habits:
      title: has no habits
      participants:
        reversal_odds: 1
        fresh_odds: 1
        # Found by `make calibrate`.
        decay: 0.647
        rate: 0.00407
        rate_sd: 0.555
        rate_trials: 4660
        drift_shown: 12
        drift_expected: 12.2
        threshold: 1.96
        motor_ms: 170
        practice_ms: 4.41
        lapse: 0.0307
        sharpness_first: 2.15
        sharpness_later: 0.636
      bounds: {reversal_odds: null, fresh_odds: null}
      without_targets: [visser.bic.hmm, visser.ngram.bigram.s4.gen, visser.ngram.trigram.s4.gen, visser.ngram.quad.s4.gen]
  interventions: # each tests a reason for a difference; src/seqknow/papers/visser2007/reasons.yaml says which
    errors_are_lapses:
      title: participants whose errors are nearly all random slips
      changes: {participants: {drift: -26.4, drift_shown: 31.1, lapse: 0.043}}
      tables: [curves]
    noisier_blocks:
      title: a speed that varies three times as much between blocks
      changes: {participants: {block_sd: 0.06}}
      tables: [curves, multivariate]
    more_people:
      title: twice as many people
      changes: {design: {groups: {Experiment 1: {size: 14}, Experiment 2: {size: 16}}}}
      tables: [curves, univariate, multivariate]

cleeremans1997:
  title: Cleeremans & Destrebecqz (1997)
  material:
    embedded: {outer: ABC, tokens: XYZ, likely: 0.8}
    loop: 0.666 # the chance that an embedding goes on
  design:
    sessions: 10
    blocks_per_session: 20
    trials: 150
    start: random
    groups:
      Flat: {size: 6}
      Incremental:
        size: 6
        schedule:
          # Printed as a step every four sessions, which would take twenty.
          loop: [0.222, 0.222, 0.333, 0.333, 0.444, 0.444, 0.555, 0.555, 0.666, 0.666]
  participants:
    learner: lag_buffer
    lags: 6
    rate_trials: null # a constant learning rate
    # Found by `make calibrate`.
    decay: 0.556
    decay_sd: 2.35
    rate: 0.00949
    rate_sd: 0.807
    drift_shown: 12
    drift_expected: 6.02
    threshold_expected: 0.468
  exclude: # not stated in the paper
    - {rule: errors}
    - {rule: sd, limit: 3, by: [subject, session]}
  curves:
    tails: {where: embedding_length <= 3, within: [session, embedding_length, tail], between: [group]}
  anovas:
    tails:
      where: session >= 9 and embedding_length <= 4 # the fourth level is exactly 4
      between: [group]
      within: [session, embedding_length, tail]
      contrasts: [{factor: tail, by: embedding_length}]
  networks:
    architectures: [srn, aarn]
    explain_rt: false # the paper trains them on the material, and regresses no RT on them
    # The paper states only the hidden units. The rest is recalled or conventional, and was fixed before any result.
    settings:
      hidden: 15
      initial_weights: 0.5
      rate: 0.15
      fast_rate: 0.2
      fast_decay: 0.5
      momentum: 0
      loss: squared
      average: 0.5
  scoring:
    networks: 256 # of each architecture in each condition, those on the participants' own material included
    replication_networks: 16 # the same, in each replication
    final_sessions: 2 # the end of training
    probe_trials: 3000 # of fresh material, for the frozen probe
    criterion: 1 # by the frozen probe, networks have learned if their mean advantage is above this many points
    standardise: responses # or differences: what Figure 4's z scores are taken of
  criteria: # behind the headlines of the pages that test the networks
    kept_by_shuffling: 0.5 # order "matters" unless shuffled blocks keep more than this share of the SRN's gain
    close_to_criterion: 0.5 # an outcome is "close" within this share of scoring.criterion
    criterion_multiples: [0.25, 0.5, 2, 4] # of scoring.criterion, at which the grid is counted again; 1 is always added
  power:
    group: Incremental
    learning: {where: embedding_length <= 4, within: [embedding_length], last_blocks: 40} # the last two sessions
    comparison: {group: Flat, rate: 1} # the groups differ in their schedule alone
    growth: null
    other_measure: null
    published: {learning: cd.human.tail}
    grid: null
    # The paper had 6 people in each group, and 200 blocks.
    full: {sizes: [4, 6, 9, 12, 16], blocks: [100, 200], effects: [0.3, 1], replications: 100}
  calibration:
    rounds: 5
    runs: 80
    bounds:
      decay: [0.4, 0.9]
      decay_sd: [0.5, 3]
      rate: [0.002, 0.03]
      rate_sd: [0.2, 1.5]
      drift_shown: [10.5, 14]
      drift_expected: [1, 9]
      threshold_expected: [0.1, 0.95]
  rivals: # nobody generates here, so habits make no difference
    last_stimulus:
      title: sees only the last stimulus
      participants:
        lags: 1
        # Found by `make calibrate`.
        rate: 0.008
        rate_sd: 0.337
        drift_shown: 10.7
        drift_expected: 1.22
        threshold_expected: 0.201
      bounds: {decay: null, decay_sd: null}
    srn:
      title: is an SRN
      participants:
        learner: srn
        # Found by `make calibrate`.
        rate_sd: 0.462
        drift_shown: 10.7
        drift_expected: 7.4
        threshold_expected: 0.777
        network: {rate: 0.434, fast_rate: 0.0233, initial_weights: 1.97}
      bounds:
        decay: null
        decay_sd: null
        rate: null
        network.rate: [0.03, 1]
        network.fast_rate: [0.02, 0.5]
        network.initial_weights: [0.2, 3]

robustness:
  distance: # fits to sources whose true distance is known, with the settings of visser2007.generation
    knowledge: [0.2, 0.45, 0.7, 0.85] # the share of a source's steps that follow the grammar; 0 is always added
    sizes: [0.25, 4, 16] # as multiples of one block's data; 1 is always added
    draws: 40 # data sets of one block's size, from each source
    other_draws: 10 # of each other size
    guessing_draws: 200
    thresholds: [1.0e-6, 0.01, 0.05] # for a non-zero parameter, beside the rebuild's own
    jobs: 2 # it changes no result
  habits: # Experiment 2 again, for each rate of learning with each strength of the habits in generation
    learning: [0.2] # as multiples of the participants' rate; 0 and 1 are always added
    habits: # no habits and the participants' own are always added
      - {reversal_odds: 0.25, fresh_odds: 2.5} # the pilot's
      - {reversal_odds: 0.1, fresh_odds: 2.5}
    slow_reversal_ms: 25 # the non-learners are also tried with this much added to their RTs on reversals
    replications: 12
    starts: 8 # of a quick HMM fit. The paper's two claims are judged with all of visser2007.generation.starts
    batch_size: 4 # replications in one job; it changes no result
  false_positives: # both studies on participants who learn nothing, without and with general practice
    replications: 100
    starts: 16 # of each HMM fit, beyond the studies that the ledger's rival has run with all the paper's starts
    practice_ms: 100 # how much slower they are at first. The calibration hardly determines it, so it is our choice
    batch_size: 50 # replications in one job; it changes no result
  recovery: # the contest of learners, on people who are simulated from each learner or from none
    people: 32 # in each study
    blocks: 6
    trials: 120
    materials:
      First order: {cycle: 265341, noise: 0.4}
      Second order: {second_order: 121342314324, noise: 0.15}
      ASRT: {asrt: 2r1r3r4r}
    learners: # each with its settings, as under `participants`
      ngram: {rate: 0.03, rate_sd: 0.5, forgetting: 0.005}
      lag_buffer: {rate: 0.015, rate_sd: 0.5, decay: 0.7}
      srn: {network: {rate: 0.1, loss: cross_entropy}}
      aarn: {network: {rate: 0.1, loss: cross_entropy}}
    strengths: [0.2, 1] # how far an expectation bears on the response, as a share of the participants' default
    biases: {reversal: 25, repeat: -30, key_sd: 15, practice: 60} # in ms
  regimen:
    grid: # every combination is tried
      initial_weights: [0.1, 0.25, 0.5, 1, 2]
      rate: [0.05, 0.15, 0.3]
      momentum: [0, 0.5, 0.9]
      fast_rate: [0, 0.2]
      loss: [squared, cross_entropy]
    grid_networks: 16 # in each cell of each setting
    hidden: [5, 10, 15, 30, 60]
    hidden_networks: 32
    networks: 128 # in each cell of every other comparison
    printed_loops: [0.22, 0.33, 0.44, 0.55, 0.66] # the schedule as printed
    printed_every: 4
    memory_spans: [3, 4, 5, 6, 0] # growing memory: trials between resets of the context, in equal phases; 0 is never
  embeddings:
    sets: 8 # independent sets of networks: the ledger's replications
    networks: 16 # in each cell of a set
    favour: 4 # the odds of a head's own token against each other one; the paper does not give them
    other_favours: [2, 8, 16]
    other_momentum: 0.5
    other_networks: 64 # in each cell that the ledger does not use
    participants: 48 # in each condition
    reber: # recalled or conventional, like the paper's network settings
      network: {rate: 0.1, momentum: 0.5, fast_rate: 0}
      strings: 20000 # in training on the plain grammar
      embedded_strings: 250000
      shorter_training: [20000, 60000]
      networks: 2 # in each cell of a set, on the embedded grammar
      test_strings: 300
      bias: 0.7 # of the arc that a head favours
      threshold: 0.3 # of activation, in the strict test of the plain grammar
      mastery: 60 # percent of tails predicted, where chance is 50

# The claims on real people: `make people`. docs/people.md explains each key. These tests and criteria were fixed before
# they were run on the data. If you change one after seeing a result, say so under `changes`, which the page prints.
people:
  studies: # each with its config, under examples/
    stahl: stahl2015/study.yaml
    barth1: barth2019/experiment1/study.yaml
    barth2: barth2019/experiment2/study.yaml
    barth3: barth2019/experiment3/study.yaml
    nussenbaum: nussenbaum/study.yaml
  samples:
    barth1:
      title: Barth 1, first order
      study: barth1
      training: structured
      generated: &inclusion "`PD instruction` == 'Inclusion'"
      told: Condition
    barth2_first_order:
      title: Barth 2, first order
      study: barth2
      training: structured
      where: group == 'Probabilistic'
      generated: *inclusion
      told: Condition
    barth3_second_order:
      title: Barth 3, second order
      study: barth3
      training: structured
      where: group != 'rand'
      generated: *inclusion
      told: Condition
      cannot:
        prediction: &not_shared Each person had a regularity of their own, so a model of everybody's generation cannot hold it.
        distance: One person's generation has far fewer responses than this grammar's HMM has parameters.
    stahl_permuted:
      title: Stahl, permuted
      study: stahl
      training: structured
      where: group == 'Permuted'
      generated: &free_inclusion generation == 'Free' and PD_instruction == 'Inclusion'
      cannot:
        prediction: *not_shared
        distance: &no_rule No rule made some transitions regular, so there is no RT effect.
        regular: *no_rule
    nussenbaum:
      title: Nussenbaum, graph
      study: nussenbaum
      training: structured
      cannot:
        prediction: &no_generation There was no generation task.
        chains: *no_generation
        distance: *no_generation
        regular: *no_generation
        habits: *no_generation
    barth2_random:
      title: Barth 2, random
      study: barth2
      training: random
      where: group == 'Random'
      generated: *inclusion
      cannot: {distance: *no_rule, regular: *no_rule}
    barth3_random:
      title: Barth 3, random
      study: barth3
      training: random
      where: group == 'rand'
      generated: *inclusion
      cannot: {distance: *no_rule, regular: *no_rule}
    stahl_random:
      title: Stahl, random
      study: stahl
      training: random
      where: group == 'Random'
      generated: *free_inclusion
      cannot: {distance: *no_rule, regular: *no_rule}
    stahl_untrained:
      title: Stahl, untrained
      study: stahl
      training: none
      where: group == 'No-learning'
      generated: *free_inclusion
      cannot:
        prediction: &no_training These people had no training, and so no RTs.
        distance: *no_training
        regular: *no_training
        learners: *no_training
  late: {share: 0.5, above: 50} # generation came after training, so it is set against the RTs of the second half
  # Two states for each key, where the 2007 paper had seven for four.
  models: {states: 12, starts: 8, iterations: 300, tolerance: 0.01, floor: 0.002, smoothing: 30}
  prediction: {other_states: [6], fewest_trials: 10, fewest_generated: 5, jackknife_groups: 20}
  folds: 5 # of people, for the HMM against the chains
  distance: {starts: 8, floor: 0.002}
  ranked: [ngram, lag_buffer, srn, aarn]
  least: # the smallest effects that matter
    correlation_gain: 0.05 # of the HMM's correlation with RT over an n-gram's
    nats: 0.01 # for each response, of the HMM over a chain
    correlation: 0.2 # over people, of generation with the RT effect
    points: 0.1 # of held-out R-squared, of the AARN over the SRN
  changes: []
