# For each published result: `where` the page works it out, and for a value or a test a remark on its `measure`.
# A claim's measure is the docstring of its function. docs/architecture.md lists the other keys.
# For each id and each key, the first entry that matches the id and has the key counts.

# The grammar and the design
- ids: [visser.grammar.p_*]
  measure: We reconstructed the grammar from this worked string and one other, so this checks our reading and not the paper.
- ids: [visser.hmm.points]
  where: visser2007.html#fitting
  measure: The generation trials of one block, over all participants.
- ids: [visser.table1]
  measure: The number of quadruples that the grammar can produce.
- ids: [visser.gen.chance]
  measure: One in three, since a symbol never follows itself.
- ids: [visser.hmm.grammar_nonzero]
  measure: The non-zero transitions of the grammar's HMM, without its initial probabilities.
- ids: [visser.fig1]
  where: visser2007.html#fig1
- ids: [visser.fig2]
  where: visser2007.html#fig2
- ids: [visser.fig3]
  where: visser2007.html#fig3
- ids: [visser.fig4]
  where: visser2007.html#fig4
- ids: [visser.fig5]
  where: visser2007.html#fig5
- ids: [visser.fig6]
  where: visser2007.html#fig6
- ids: [visser.grammar.*, visser.hmm.states, visser.hmm.grammar_nonzero]
  where: visser2007.html#grammar
- ids: [visser.design.*]
  where: visser2007.html#design

# Exclusions
- ids: [visser.outliers.exp2.first_trial]
  measure: Built into the simulated participants. The page compares that trial with the others, person by person.
- ids: [visser.accuracy.*.range]
  measure: The lowest and the highest of the block means.
- ids: [visser.outliers.*, visser.accuracy.*, visser.exclusion.*]
  where: visser2007.html#exclusions

# Reaction times
- ids: [visser.rt.exp_difference]
  measure: >-
    The absolute difference between the two experiments' mean RTs, averaged over blocks. Our groups differ only by
    the luck of the draw, so the range is wide and agreement says little.
- ids: [visser.rt.mapping]
  measure: Simulated participants respond to symbols, whatever their keys. The page gives the tests by key map.
- ids: [visser.rt.generation_no_effect]
  measure: Built into the simulated participants. The page gives the tests with experiment as a factor.
- ids: [visser.rt.*.practice]
  measure: Pillai's trace, with RT lower in the last session than in the first.
- ids: [visser.rt.*.grammaticality]
  measure: >-
    Pillai's trace, with random blocks slower than the grammatical blocks before them. The verdict concerns the
    outcome, and not the size of F.
- ids: [visser.rt.*.interaction]
  measure: Pillai's trace, with a greater fall in grammatical than in random blocks from the first session to the last.
- ids: [visser.rt.sessions23]
  measure: Pillai's trace over the ten grammatical blocks, with Session 3 faster than Session 2.
- ids: [visser.discussion.floor]
  measure: >-
    The trials of Experiment 2 before the first grammatical block whose 95% interval reaches down to the mean of the
    last session's grammatical blocks.
- ids: [visser.rt.session*, visser.rt.exp2.block*, visser.discussion.floor]
  where: visser2007.html#plateau
- ids: [visser.rt.mapping, visser.rt.combined.*, visser.rt.generation_no_effect]
  where: visser2007.html#factors
- ids: [visser.rt.*]
  where: visser2007.html#reaction-times

# Prediction
- ids: [visser.gen.practice]
  measure: >-
    The uncorrected univariate test, with the last pair of blocks more accurate than the first. Both pairs' means
    were calibrated, so this is no independent prediction.
- ids: [visser.gen.*, visser.cited.visser2000]
  where: visser2007.html#prediction

# The fitted models
- ids: [visser.hmm.block*.ungrammatical]
  measure: >-
    The ungrammatical transitions of at least {least_drawn:g}, which Figure 4 draws. The page also counts all that are
    not zero.
- ids: [visser.discussion.hmm_parameters]
  measure: The number of parameters that the adjusted BIC counts, averaged over the blocks.
- ids: [visser.hmm.block*, visser.hmm.arcs_improve]
  where: visser2007.html#models
- ids: [visser.hmm.*, visser.discussion.hmm_parameters]
  where: visser2007.html#fitting
- ids: [visser.bic.markov]
  measure: The lowest and the highest BIC over the blocks.
- ids: [visser.bic.hmm]
  measure: The highest adjusted BIC over the blocks.
- ids: [visser.bic.*]
  where: visser2007.html#markov

# The interviews
- ids: [visser.distance.baseline]
  measure: The distance of an HMM fitted to guessing without repeats, in runs of the same lengths as one block's.
- ids: [visser.interview.not_used]
  measure: It needs the participants' own answers, which are not published.
- ids: [visser.interview.distance]
  measure: >-
    The distance of an HMM fitted to simulated reports with the published length and legality counts. A fit to so
    few symbols can land almost anywhere, so agreement says little.
- ids: [visser.interview.*, visser.discussion.verbal_chance]
  always_simulated: true
  where: visser2007.html#interviews

# Distances
- ids: [visser.distance.r.all, visser.distance.r.grammatical, visser.distance.r.sessions12]
  measure: Both RT and distance were calibrated to fall with practice, so this is no independent prediction.
- ids: [visser.distance.trend.session4]
  measure: A correlation over five blocks is seldom significant whatever the trend, so agreement says little.
- ids: [visser.distance.random_blocks]
  if_simulated: Distances in nearby blocks were calibrated, so this is no independent prediction.
- ids:
    - visser.distance.r.*
    - visser.distance.trend.*
    - visser.ngram.reverse
    - visser.discussion.gen_*
    - visser.discussion.within_weaker
  where: visser2007.html#trends
- ids: [visser.distance.*]
  where: visser2007.html#distances

# N-grams
- ids: [visser.delta.*.s1_s4]
  measure: >-
    The correlation in Session 1 less that in Session 4, with a one-sided Fisher test for independent samples, which
    gives the printed p values.
- ids: ["visser.delta.quad.s?"]
  measure: >-
    RT's correlation with generated probability less that with transition probability, with a one-sided Williams
    test. A difference in the other direction counts as not significant, so where the paper's was not significant, a
    row can agree although ours favours the other predictor.
- ids: [visser.ngram.trigram.s1.trans, visser.ngram.increase, visser.delta.*.s1_s4]
  where: visser2007.html#growth
- ids: [visser.cda.*, visser.table1, visser.table1.*]
  where: visser2007.html#ngrams
- ids: [visser.ngram.*, visser.delta.*, visser.cited.perruchet]
  where: visser2007.html#correlations

# The rest
- ids: [visser.discussion.common_base]
  measure: "Built into the simulated participants: one expectation drives both tasks."
- ids: [visser.discussion.common_base, visser.cited.srn_weights]
  where: visser2007.html#discussion
- ids: [visser.cited.*]
  where: visser2007.html#question
