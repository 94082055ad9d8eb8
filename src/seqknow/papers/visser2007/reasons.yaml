# Why a result may differ from ours. For each id, the first entry that matches it counts.

- ids: [visser.hmm.points]
  reason: >-
    The printed design gives 8 × 105 = 840 responses a block. Note 4's "just under 500" may refer to the 500 trials of
    one person's block.
- ids: [visser.outliers.exp2.total]
  reason: >-
    The printed design gives 8 × 9,480 = 75,840 RT trials, which the paper appears to round to 76,000.
- ids: [visser.table1]
  reason: >-
    The grammar has 20 quadruples. The printed table lists 19 and lacks ABCA.
- ids: [visser.grammar.*, visser.design.*, visser.outliers.*.total, visser.gen.chance, visser.hmm.states, visser.hmm.free.*, visser.hmm.grammar_nonzero]
  reason: >-
    This follows from the grammar and the design alone, and those in this config do not give the printed value.
- ids: [visser.exclusion.exp1.robust]
  reason: >-
    With so few error degrees of freedom, one more participant can carry a test across p = .05, and that participant's
    planted slow block adds to the error of any test that includes it.
- ids: [visser.accuracy.*.range]
  reason: >-
    A simulated participant's errors are mostly lapses at a steady rate. Only the mean accuracy was calibrated, not how
    it varies over blocks.
- ids: [visser.rt.exp_difference]
  reason: >-
    Both simulated groups come from one population, so this difference is set by the assumed spread between people,
    which the paper does not report.
- ids: [visser.rt.univariate_same]
  reason: >-
    The multivariate tests have as few as 3 error degrees of freedom, so they can miss an effect that the univariate
    test finds. One such test is enough to fail our measure, which is stricter than the paper's "overall".
- ids: [visser.rt.grammatical_only]
  reason: >-
    The balance of sequence learning and general practice in our simulated participants does not give this pattern.
- ids: [visser.rt.*.practice]
  reason: >-
    The multivariate test has very few error degrees of freedom, and much of our simulated participants' gain from
    practice comes before the first blocks that it compares.
- ids: [visser.rt.*.interaction]
  reason: >-
    Simulated participants learn much of the grammar before the first random block, so their advantage grows only
    modestly after it, and the multivariate test has few error degrees of freedom with which to detect that.
- ids: [visser.rt.*.grammaticality]
  reason: >-
    With this few participants the multivariate test has little power for the effect that our simulator produces.
- ids: [visser.rt.sessions23]
  reason: >-
    The test has 4 error degrees of freedom, and simulated participants improve smoothly, with no extra gain between the
    two days.
- ids: [visser.rt.session2, visser.rt.sessions34]
  reason: >-
    Simulated participants go on improving a little from block to block and vary little between blocks, so the test
    finds a change where the paper reports none.
- ids: [visser.discussion.floor]
  reason: >-
    Simulated participants have no floor. Their learning slows smoothly, so it levels off at another point.
- ids: [visser.gen.practice]
  reason: >-
    Each cell rests on few predictions, and our simulated participants gain too little against that noise.
- ids: [visser.gen.first_pair.sd, visser.gen.block1]
  reason: >-
    Only the means of the first and last pairs of blocks, and the last pair's SD, were calibrated. How fast people start
    to learn, and how much they differ then, was not.
- ids: [visser.hmm.block*.ungrammatical]
  reason: >-
    The paper does not say from which probability it counts a transition, and the count depends on which of many local
    optima the adjusted BIC selects.
- ids: [visser.hmm.arcs_improve]
  reason: >-
    Two single fits are compared, and each is noisy. States that emit the same symbol can exchange roles, which changes
    the transitions that count as grammatical.
- ids: [visser.discussion.hmm_parameters]
  reason: >-
    Our rule reads "about 20" as exactly 20, and a mean over all blocks varies little between replications. The count
    also depends on the threshold for a non-zero parameter, which the paper does not state.
- ids: [visser.bic.markov]
  reason: >-
    A first-order chain fitted to 840 responses without repeats cannot have a BIC above 2,034, so we could not reproduce
    the printed range with any participants. The paper may have counted the data or the parameters otherwise.
- ids: [visser.bic.hmm]
  reason: >-
    In the first blocks simulated participants generate almost at random, and 840 such responses give a BIC of about
    2,000. The paper may have counted the data or the parameters otherwise.
- ids: [visser.bic.hmm_better]
  reason: >-
    The HMM's gain in likelihood does not pay for its extra parameters. People may generate more higher-order structure
    than our simulated participants, but the printed BICs of the chain are also higher than this design allows.
- ids: [visser.distance.baseline]
  reason: >-
    The paper does not give the length of its random sequence, on which the bias of the distance depends.
- ids: [visser.interview.*, visser.discussion.verbal_chance]
  reason: >-
    The real reports are not published, and ours share only their counts. A distance fitted to about 63 symbols varies
    widely with the strings that happen to be named.
- ids: [visser.distance.like_rt, visser.distance.r.all]
  reason: >-
    A random block slows our simulated participants at once but hardly changes what they generate, and a single block's
    distance is noisy.
- ids: [visser.distance.random_blocks]
  reason: >-
    Both a block's distance and the baseline are noisy fits, so one of the random blocks can fall on the other side.
- ids: [visser.discussion.gen_*]
  reason: >-
    One expectation drives both tasks in our simulated participants, so RT goes on falling for as long as generation
    improves. Late changes in distance are also small beside the noise of a fit.
- ids: [visser.distance.r.*, visser.distance.trend.*, visser.ngram.reverse, visser.discussion.gen_*, visser.discussion.within_weaker]
  reason: >-
    A distance fitted to one block's responses is noisy beside its change over these blocks, so this correlation varies
    widely between replications.
- ids: [visser.table1.five_*]
  reason: >-
    The claim sets a fixed {divide_ms:g} ms against all {table_ends}. Our quadruples' RTs were not calibrated to spread
    as widely as the printed ones, so the outcome turns on the speed of the group that happens to be drawn.
- ids: [visser.ngram.trigram.s1.trans, visser.ngram.increase, visser.delta.*.s1_s4]
  reason: >-
    In our simulated participants one expectation drives both tasks from the first session on, so the correlation is
    sizeable from the start. Its growth is small beside the noise of a correlation over so few n-grams.
- ids: [visser.ngram.quad.s4.gen, visser.ngram.hmm_better, visser.ngram.similar_short, "visser.delta.quad.s?", visser.table1.not_for_gen]
  reason: >-
    Simulated participants generate from the expectation that sets their RTs, so generated probabilities tend to predict
    RT better than a noisy HMM fit does. People need not be like that.
- ids: [visser.ngram.*]
  reason: >-
    The correlation rests on few n-grams and on noisy fits, and its size in our simulator was not calibrated.
- ids: [visser.cda.gen.*, visser.cda.trans.*, visser.table1.*]
  reason: >-
    Which n-grams are easy follows from how our simulated participants learn, by a weighted sum over the last few
    stimuli. This value was not calibrated, and people may learn otherwise.
- ids: [visser.outliers.*.count, visser.accuracy.*.mean, visser.gen.*_pair.*, visser.distance.block*, visser.rt.exp2.block*, visser.cda.rt.*]
  reason: >-
    The participants were tuned to this value together with the other targets, and the best joint fit misses it.
