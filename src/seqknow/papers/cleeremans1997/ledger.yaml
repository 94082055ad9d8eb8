# For each published result: `where` the page works it out, and for a value or a test a remark on its `measure`.
# A claim's measure is the docstring of its function. docs/architecture.md lists the other keys.
# For each id and each key, the first entry that matches the id and has the key counts.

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
- ids: [cd.cited.c1993.srn]
  where: robustness_embeddings.html#networks
- ids: [cd.aarn.c1993]
  where: robustness_embeddings.html#networks

# Design and material
- ids: [cd.design.trials]
  measure: Sessions times blocks times trials.
- ids: [cd.design.*]
  where: cleeremans1997.html#design
- ids: [cd.grammar.*]
  where: cleeremans1997.html#material
- ids: [cd.schedule.every]
  measure: The mean number of sessions between steps in the Incremental schedule.
- ids: [cd.schedule.*, cd.lengths.*]
  where: cleeremans1997.html#schedule

# Networks
- ids: [cd.srn.hidden]
  where: cleeremans1997.html#networks
- ids: [cd.srn.incremental.l1]
  measure: >-
    The Luce ratio of likely tails less that of unlikely ones, as a percentage of the second: length 1, the last two
    sessions, after the running average. The paper may instead mean points of the Luce ratio, of which ours are far
    fewer, so the verdict rests on our reading.
- ids: [cd.srn.*]
  where: cleeremans1997.html#srn
- ids: [cd.aarn.*]
  where: cleeremans1997.html#aarn

# Participants
- ids: [cd.human.both, cd.human.contrast.l1, cd.human.contrast.l2]
  if_simulated: That advantage was calibrated, so this is no independent prediction.
- ids: [cd.human.both, cd.human.advantage.*]
  where: cleeremans1997.html#participants
- ids: [cd.human.tail]
  measure: >-
    The main effect of tail has p < .05, and likely tails are faster on average. Two of the four advantages and the
    error term were calibrated, so this is no independent prediction.
- ids: [cd.human.tail_x_length]
  measure: >-
    The interaction has p < .05, uncorrected, and the advantage is larger at lengths 1 and 2 than beyond. Those two
    advantages and the error term were calibrated, so this is no independent prediction.
- ids: [cd.human.*]
  where: cleeremans1997.html#anova

- ids: [cd.conclusion]
  where: cleeremans1997.html#conclusion
  if_simulated: The participants were calibrated to learn, so this is no independent prediction.
