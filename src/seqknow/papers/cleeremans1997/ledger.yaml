# For each published result: where it is worked out, how it is measured, and the sentence to show if ours differs.
# For each id and key, the first entry that matches the id and has the key counts.

- ids: [cd.fig1]
  where: cleeremans1997.html#fig1
- ids: [cd.fig2]
  where: cleeremans1997.html#fig2
- ids: [cd.fig3]
  where: cleeremans1997.html#fig3
- ids: [cd.fig4]
  where: cleeremans1997.html#fig4
- ids: [cd.fig5]
  where: cleeremans1997.html#fig5
- ids: [cd.fig6]
  where: cleeremans1997.html#fig6

# Earlier work
- ids: [cd.cited.srn_variance, cd.cited.elman1993, cd.cited.maskara]
  where: cleeremans1997.html#question
- ids: [cd.cited.c1993.humans]
  where: robustness_embeddings.html#participants
- ids: [cd.cited.ss1991.srn]
  where: robustness_embeddings.html#reber
  measure: >-
    On neutral strings of the embedded Reber grammar, a set of SRNs picks the right tail more often than the mastery
    level (60% by default) after asymmetrical training, and not after symmetrical training. This is a loose check: the
    length of training is recalled, and was raised after a shorter one had failed.
  reason: >-
    The paper gives neither that study's settings nor which arcs it biased. Ours are recalled, and the result depends
    on them and on the length of training.
- ids: [cd.cited.c1993.srn]
  where: robustness_embeddings.html#networks
  measure: >-
    On neutral embeddings of length 1, the SRNs' frozen probe exceeds the criterion (1 point by default) after
    asymmetrical training, and not after symmetrical training. The degree of asymmetry is our choice.
  reason: >-
    The paper does not say how asymmetrical the embeddings of 1993 were, or give that study's design. The SRN's
    advantage depends on the degree of asymmetry, which we had to choose.
- ids: [cd.aarn.c1993]
  where: robustness_embeddings.html#networks
  measure: After symmetrical training, the frozen probe at length 1 exceeds the criterion for AARNs and not for SRNs.
  reason: The paper shows no data for this and gives no settings for the AARN. We could not reproduce it with ours.

# Design and material
- ids: [cd.design.trials]
  measure: Sessions times blocks times trials.
  reason: The config's design is not the paper's 10 sessions of 20 blocks of 150 trials.
- ids: [cd.design.*]
  where: cleeremans1997.html#design
- ids: [cd.grammar.*]
  where: cleeremans1997.html#material
- ids: [cd.schedule.every]
  measure: The mean number of sessions between steps in the Incremental schedule.
  reason: >-
    A slip in the paper: five loop probabilities at four sessions each would take 20 sessions, and there were 10. Only
    a step every two sessions makes the conditions first meet in sessions 9 and 10, as the paper says that they do.
- ids: [cd.schedule.converge]
  measure: >-
    There are 10 sessions, and both conditions have the same loop probability in the last two. This follows from
    our reading, with a step every two sessions and 0.66 as 0.666, and not from the schedule as printed.
  reason: >-
    The paper prints 0.666 for Flat and a last step of 0.66 for Incremental, and a step every four sessions, which
    would not reach it. The conditions meet only if both are read as slips, and this config does not read them so.
- ids: [cd.lengths.reversal]
  measure: >-
    In the first session, the expected number of embeddings of lengths 1 and 2 is higher in Incremental, and that of
    lengths 3 and 4 is higher in Flat.
  reason: >-
    With the paper's loop probabilities this is true of counts in a fixed number of trials, though shares reverse at
    length 2. The config's first loop probabilities are not the paper's.
- ids: [cd.schedule.*, cd.lengths.*]
  where: cleeremans1997.html#schedule

# Networks
- ids: [cd.srn.hidden]
  where: cleeremans1997.html#networks
- ids: [cd.srn.flat]
  measure: >-
    After Flat training, the SRNs' frozen probe exceeds the criterion (1 point by default) at no length up to 4. The
    probe, the criterion and most of the networks' settings are ours.
- ids: [cd.srn.incremental]
  measure: >-
    After Incremental training, the SRNs' frozen probe exceeds the criterion (1 point by default) at length 1. The
    probe, the criterion and most of the networks' settings are ours.
- ids: [cd.srn.incremental.l1]
  measure: >-
    The Luce ratio of likely tails less that of unlikely ones, as a percentage of the second: length 1, the last two
    sessions, after the running average. The paper may instead mean points of the Luce ratio, of which ours are far
    fewer, so the verdict rests on our reading.
  reason: >-
    The paper does not say whether its 5% is relative or in points of the Luce ratio, and its network settings are
    given only by reference. The size of the effect depends strongly on them.
- ids: [cd.srn.regimen]
  measure: The SRNs' frozen probe at length 1 is higher after Incremental than after Flat training, at p < .05.
- ids: [cd.srn.*]
  where: cleeremans1997.html#srn
- ids: [cd.aarn.both]
  measure: The AARNs' frozen probe at length 1 exceeds the criterion (1 point by default) in both conditions.
- ids: [cd.aarn.weaker]
  measure: >-
    In the z scores of Figure 4, the advantage of likely tails (last two sessions, lengths 1 to 3, both conditions) is
    smaller for the AARNs than for the participants.
  reason: >-
    Networks and people share no scale but z scores taken within each source, which show how much of its own variation
    is due to the tail and not how much it has learned. Our participants are also simulated.
- ids: [cd.aarn.*]
  where: cleeremans1997.html#aarn
- ids: [cd.srn.*, cd.aarn.*]
  reason: >-
    We could not reproduce this with our network settings, of which the paper states only the number of hidden units.
    The outcome depends on the others.

# Participants
- ids: [cd.human.both]
  measure: >-
    In each condition on its own, likely tails are faster at length 1 in the last two sessions, by a one-sided t test
    at p < .05. That advantage was calibrated, so this is no independent prediction.
  reason: The paper judges this from a figure. Our test in each condition rests on a few simulated people.
- ids: [cd.human.advantage.*, cd.human.*.mse]
  reason: The simulated participants were tuned towards this value, and the present parameters do not reach it.
- ids: [cd.human.both, cd.human.advantage.*]
  where: cleeremans1997.html#participants
- ids: [cd.human.condition]
  measure: The main effect of condition has p of .05 or more.
  reason: >-
    The simulated participants' overall speed depends on the material that they have learned from, and this differs
    between the conditions.
- ids: [cd.human.session]
  measure: The main effect of session (9 against 10) has p of .05 or more.
  reason: The simulated participants are still changing between the last two sessions.
- ids: [cd.human.tail]
  measure: >-
    The main effect of tail has p < .05, and likely tails are faster on average. Two of the four advantages and the
    error term were calibrated, so this is no independent prediction.
- ids: [cd.human.tail_x_length]
  measure: >-
    The interaction has p < .05, uncorrected, and the advantage is larger at lengths 1 and 2 than beyond. Those two
    advantages and the error term were calibrated, so this is no independent prediction.
- ids: [cd.human.contrast.l1]
  measure: >-
    Likely tails are faster at length 1, at p < .05 (two-sided, with the contrast's own error term). That advantage
    was calibrated, so this is no independent prediction.
- ids: [cd.human.contrast.l2]
  measure: >-
    Likely tails are faster at length 2, at p < .05 (two-sided, with the contrast's own error term). That advantage
    was calibrated, so this is no independent prediction.
- ids: [cd.human.contrast.l3plus]
  measure: The contrasts at lengths 3 and 4 both have p of .05 or more (two-sided, each with its own error term).
  reason: >-
    The simulated participants' memory fades with each trial and has no sharp limit, so their responses can still
    depend on the head after three or four tokens.
- ids: [cd.human.equal]
  measure: Neither condition × tail nor condition × length × tail has p < .05. The paper reports neither test.
  reason: >-
    Simulated participants learn each lag from the examples that they meet, and the Incremental condition offers more
    short embeddings. The paper reports only the main effect of condition, which does not test this.
- ids: [cd.human.*]
  where: cleeremans1997.html#anova
  reason: >-
    Our simulated participants show this in fewer than half of the replications. That bears on the simulator and on
    the power of a design of this size, and not on the paper's participants.

- ids: [cd.conclusion]
  where: cleeremans1997.html#conclusion
  measure: >-
    In the Flat condition, participants are faster on likely tails at length 1 (one-sided p < .05), and the SRNs'
    frozen probe exceeds the criterion at no length. The participants were calibrated to learn, so this is no
    independent prediction.
  reason: >-
    This needs both a significant advantage in the few simulated people of the Flat condition and the SRN's failure
    under our settings, and the two did not coincide often enough.
