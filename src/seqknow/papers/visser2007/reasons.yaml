# Why a result may differ from ours. For each id, the first entry that matches it counts.
# A `cause` is certain. A `conjecture` is not, and `tested_by` names a rival or an intervention of the config that tests it.
# `follows_calibration` marks the tests on calibrated values, whatever their verdict.

- ids:
    - visser.gen.practice
    - visser.distance.random_blocks
    - visser.distance.r.all
    - visser.distance.r.grammatical
    - visser.distance.r.sessions12
    - visser.bic.hmm_better
    - visser.ngram.hmm_better
    - visser.ngram.similar_short
    - visser.delta.quad.s?
    - visser.table1.not_for_gen
  follows_calibration: true

# The grammar and the design
- ids: [visser.hmm.points]
  cause: >-
    The printed design gives 8 × 105 = 840 responses in a block. The paper's "just under 500" may refer to the 500 trials
    of one person's block.
- ids: [visser.table1]
  cause: The grammar has 20 quadruples. The printed table lists 19, and lacks ABCA.
- ids:
    - visser.grammar.*
    - visser.design.*
    - visser.outliers.*.total
    - visser.gen.chance
    - visser.hmm.states
    - visser.hmm.free.*
    - visser.hmm.grammar_nonzero
  cause: This follows from the grammar and the design alone, and those in this config do not give the printed value.

# The calibration's targets
- ids:
    - visser.outliers.*.count
    - visser.accuracy.*.mean
    - visser.gen.*_pair.mean
    - visser.gen.last_pair.sd
    - visser.distance.block*
    - visser.rt.exp2.block*
    - visser.cda.rt.*
    - visser.bic.hmm
    - visser.ngram.*.s4.gen
  cause: The participants were tuned to this value together with the other targets, and the fit that we found misses it.

# Accuracy and reaction times
- ids: [visser.accuracy.*.range]
  conjecture: >-
    Our participants often press the key that they expect, so they make many errors in the random blocks and few in the
    last grammatical ones.
  tested_by: errors_are_lapses
- ids: [visser.rt.session2, visser.rt.sessions34]
  conjecture: >-
    Our participants' speed varies so little from block to block that the test detects a small, steady gain.
  tested_by: noisier_blocks
- ids: [visser.rt.*.interaction, visser.rt.*.practice, visser.rt.*.grammaticality, visser.rt.sessions23]
  conjecture: >-
    With so few people the multivariate test has as few as 3 error degrees of freedom, and too little power for an effect
    of the size that our participants have.
  tested_by: more_people
- ids: [visser.rt.univariate_same, visser.exclusion.exp1.robust]
  conjecture: >-
    With so few people several of the multivariate tests lie near p = .05, and so change sides easily.
  tested_by: more_people
- ids: [visser.rt.exp_difference]
  conjecture: >-
    Both of our groups come from one population, so this difference is set by how much people differ in speed, which the
    paper does not report and we assumed.
- ids: [visser.rt.grammatical_only]
  conjecture: Our participants gain too little from learning the sequence, or too much from general practice.
- ids: [visser.discussion.floor]
  conjecture: Our participants have no floor. Their learning slows smoothly, and so seems to end at another point.

# Prediction
- ids: [visser.gen.practice]
  conjecture: Each person's score rests on few predictions, and our participants gain too little against that noise.
- ids: [visser.gen.first_pair.sd, visser.gen.block1]
  conjecture: Real people may start to learn sooner than ours do, or differ more at the start.

# The fitted models
- ids: [visser.hmm.block*.ungrammatical, visser.discussion.hmm_parameters]
  conjecture: The paper may count a transition from another probability than we do. It does not say which.
- ids: [visser.hmm.arcs_improve]
  conjecture: The claim compares two single fits, and each is noisy.
- ids: [visser.bic.markov]
  cause: >-
    Our participants never repeat a key, and no chain fitted to 840 responses without repeats can have a BIC as high as the
    printed ones. The paper's data may have had repeats, or its runs may have been joined end to end. The page on habits
    tries the joined runs.
- ids: [visser.bic.hmm_better]
  conjecture: >-
    In some blocks, what our participants generate depends too little on earlier keys to pay for the HMM's extra
    parameters. The page on habits tries stronger habits. The printed BICs of the chain are also higher than ours, which makes the paper's comparison easier to win.

# The interviews
- ids: [visser.distance.baseline]
  conjecture: The paper's random sequence may have had another length, on which the distance of a fit depends.
- ids: [visser.interview.*, visser.discussion.verbal_chance]
  conjecture: >-
    The real reports are not published, and ours share only their counts. The distance of a fit to some 60 symbols varies
    widely with the strings that happen to be named.

# Distances
- ids: [visser.distance.like_rt, visser.distance.r.all]
  conjecture: A random block slows our participants at once, but hardly changes what they generate.
- ids: [visser.distance.random_blocks]
  conjecture: A block's distance and the baseline are both noisy, so one of the four blocks can fall on the other side.
- ids: [visser.discussion.gen_*]
  conjecture: >-
    One expectation drives both tasks in our participants, so their RTs go on falling for as long as their generation
    improves. Late in training their distance also changes little beside the noise of a fit.
- ids: [visser.distance.r.*, visser.distance.trend.*, visser.ngram.reverse, visser.discussion.within_weaker]
  conjecture: Over these few blocks, our participants' distance changes little beside the noise of a fit.

# N-grams
- ids: [visser.cda.gen.session1, visser.table1.abcd.gen]
  conjecture: >-
    The last key here is often one that has not been used lately. Our participants favour such keys, and so generate it
    more often than the paper's people did.
  tested_by: no_habits
- ids: [visser.table1.dad]
  conjecture: >-
    ABCD ends on a key that has not been used lately, which our participants favour. DAD goes back to the key before last,
    which they avoid. So they generate ABCD more readily than the quadruples that end in DAD.
  tested_by: no_habits
- ids: [visser.delta.quad.s1, visser.delta.quad.s3]
  conjecture: >-
    Our participants' habits spoil the generated probabilities as a predictor of RT in every session. So the HMM's lead is
    significant even here, where the paper's was not. The test of this is an easy one, since the row also agrees where the
    HMM has no lead at all.
  tested_by: no_habits
- ids: [visser.ngram.*.s4.trans, visser.ngram.similar_short]
  conjecture: >-
    Our participants' habits may be stronger than those of the paper's people. They then pull the fitted HMMs away from
    what drives RT, and so weaken the correlation of RT with the transitions.
  tested_by: no_habits
- ids: [visser.delta.quad.s2, visser.delta.quad.s4, visser.ngram.hmm_better, visser.table1.not_for_gen]
  conjecture: Our participants' habits are too weak to spoil the generated probabilities as a predictor of RT.
- ids: [visser.ngram.trigram.s1.trans, visser.ngram.increase, visser.delta.*.s1_s4]
  conjecture: >-
    One expectation drives both tasks in our participants from the first session on, so the correlation is large from the
    start and has little room to grow.
- ids: [visser.table1.*.rt, visser.table1.five_*]
  conjecture: >-
    Our participants sum the effects of the last few stimuli, and so their RTs differ less between quadruples than the
    printed ones do. A learner that combines the stimuli might do better.
  tested_by: srn
- ids: [visser.cda.*, visser.table1.*]
  conjecture: Which n-grams are easy follows from how our participants learn, and people may learn otherwise.
