# For each published result: `where` the page works it out, and for a value or a test a remark on its `measure`.
# A claim's measure is the docstring of its function. docs/architecture.md lists the other keys.
# For each id and each key, the first entry that matches the id and has the key counts.

# The grammar and the design
- ids: [visser.grammar.p_*]
  measure: >-
    We reconstructed the grammar from this string and one other, so this row checks our reading and not the paper.
- ids: [visser.hmm.points]
  measure: We multiply the participants of Experiment 2 by the generation trials in one block.
- ids: [visser.table1]
  measure: We count the different quadruples that the grammar can produce.
- ids: [visser.gen.chance]
  measure: A symbol never follows itself, so a guess is right one time in three.
- ids: [visser.hmm.grammar_nonzero]
  measure: We count the transitions of the grammar's HMM that are not zero, and leave out its initial probabilities.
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
  measure: This is built into our simulated participants. The page compares that trial with each person's other trials.
- ids: [visser.outliers.exp2.total]
  measure: We multiply the participants by the RT trials that each one does, and read the printed total as rounded.
  approximate: true
- ids: [visser.outliers.*.total]
  measure: We multiply the number of participants by the RT trials that each one does.
- ids: [visser.accuracy.*.range]
  measure: We take the mean accuracy of each block, and report the lowest and the highest.
- ids: [visser.outliers.*, visser.accuracy.*, visser.exclusion.*]
  where: visser2007.html#exclusions

# Reaction times
- ids: [visser.rt.exp_difference]
  measure: >-
    In each block we take the size of the difference between the two experiments' mean RTs, and then average over the
    blocks. Our two groups differ only by chance, so our range is wide and agreement says little.
- ids: [visser.rt.mapping]
  measure: >-
    The key map has no effect on our simulated participants, by construction. The page gives the tests all the same.
- ids: [visser.rt.generation_no_effect]
  measure: >-
    Generation has no lasting effect on our simulated participants' RTs, by construction. The page gives the tests all
    the same.
- ids: [visser.rt.*.practice]
  measure: >-
    We use the multivariate test. The paper's direction is that RT is lower in the last session than in the first.
- ids: [visser.rt.*.grammaticality]
  measure: >-
    We use the multivariate test. The paper's direction is that the random blocks are slower than the grammatical blocks
    before them.
- ids: [visser.rt.*.interaction]
  measure: >-
    We use the multivariate test. The paper's direction is that, from the first session to the last, RT falls more in
    the grammatical blocks than in the random ones.
- ids: [visser.rt.sessions23]
  measure: >-
    We use the multivariate test of the ten grammatical blocks, over both experiments. The paper's direction is that
    Session 3 is faster than Session 2.
- ids: [visser.rt.session2, visser.rt.sessions34]
  measure: >-
    We use the multivariate test of the grammatical blocks, over both experiments. It has few error degrees of freedom,
    so it can miss a real change.
- ids: [visser.discussion.floor]
  measure: >-
    We take the floor to be the mean RT of the last session's grammatical blocks in Experiment 2. The value is the
    number of trials before the first grammatical block whose 95% interval reaches down to that floor.
- ids: [visser.rt.session*, visser.rt.exp2.block*, visser.discussion.floor]
  where: visser2007.html#plateau
- ids: [visser.rt.mapping, visser.rt.combined.*, visser.rt.generation_no_effect]
  where: visser2007.html#factors
- ids: [visser.rt.*]
  where: visser2007.html#reaction-times

# Prediction
- ids: [visser.gen.practice]
  measure: >-
    We use the uncorrected univariate test. The paper's direction is that the last pair of blocks is more accurate than
    the first.
- ids: [visser.gen.*, visser.cited.visser2000]
  where: visser2007.html#prediction

# The fitted models
- ids: [visser.hmm.block*.ungrammatical]
  measure: >-
    We first align the states that emit the same symbol with the grammar's. We then count the ungrammatical transitions
    with a probability of at least {least_drawn:g}, which are those that Figure 4 draws. The page also counts all that
    are not zero.
- ids: [visser.discussion.hmm_parameters]
  measure: >-
    We count the parameters of each block's model that are not zero, as the adjusted BIC does, and average over the
    blocks.
- ids: [visser.hmm.block*, visser.hmm.arcs_improve]
  where: visser2007.html#models
- ids: [visser.hmm.*, visser.discussion.hmm_parameters]
  where: visser2007.html#fitting
- ids: [visser.bic.markov]
  measure: We fit a first-order chain to each block, and report the lowest and the highest BIC.
- ids: [visser.bic.hmm]
  measure: We report the highest adjusted BIC of any block's HMM.
- ids: [visser.bic.*]
  where: visser2007.html#markov

# The interviews
- ids: [visser.distance.baseline]
  measure: >-
    We fit an HMM to guessing without repeats, in runs as long as those of one block, and measure its distance from the
    grammar.
- ids: [visser.interview.not_used]
  measure: This needs the participants' own answers, which were not published.
- ids: [visser.interview.distance]
  measure: >-
    We simulate reports with the published mean length and the published numbers of legal and illegal sequences, and fit
    an HMM to them. A fit to so few symbols can land almost anywhere, so agreement says little.
- ids: [visser.interview.*, visser.discussion.verbal_chance]
  always_simulated: true
  where: visser2007.html#interviews

# Distances
- ids: [visser.distance.trend.session4]
  measure: >-
    A correlation over five blocks is seldom significant, whatever the trend. So it says little that ours is not
    significant either.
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
    The value is the correlation in Session 1 minus that in Session 4. We use a one-sided Fisher test for independent
    samples, because that gives the printed p values. A change in the other direction is never significant by it, so it
    agrees with a printed test that was not significant.
- ids: ["visser.delta.quad.s?"]
  measure: >-
    The value is RT's correlation with the generated probabilities minus its correlation with the transition
    probabilities, so a positive value favours the HMM. We use a one-sided Williams test. A difference in the other
    direction is therefore never significant, however large it is.
- ids: [visser.ngram.trigram.s1.trans, visser.ngram.increase, visser.delta.*.s1_s4]
  where: visser2007.html#growth
- ids: [visser.cda.*, visser.table1, visser.table1.*]
  where: visser2007.html#ngrams
- ids: [visser.ngram.*, visser.delta.*, visser.cited.perruchet]
  where: visser2007.html#correlations

# The rest
- ids: [visser.discussion.common_base]
  measure: This is built into our simulated participants, since one expectation drives both tasks.
  where: visser2007.html#discussion
- ids: [visser.cited.srn_weights]
  where: visser2007.html#weights
- ids: [visser.cited.*]
  where: visser2007.html#question
