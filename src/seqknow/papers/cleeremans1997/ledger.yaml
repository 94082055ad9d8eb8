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
- ids: [cd.cited.*]
  other_paper: true
- ids: [cd.cited.srn_variance]
  where: cleeremans1997.html#question
- ids: [cd.cited.elman1993, cd.cited.maskara]
  where: cleeremans1997.html#remedies
- ids: [cd.cited.c1993.humans]
  where: robustness_embeddings.html#participants
- ids: [cd.cited.ss1991.srn]
  where: robustness_embeddings.html#reber
- ids: [cd.cited.c1993.srn, cd.aarn.c1993]
  where: robustness_embeddings.html#networks
  second_measure: the 1997 paper's measure, which is taken on the training material

# Design and material
- ids: [cd.design.trials]
  measure: We multiply the numbers of sessions, of blocks in a session and of trials in a block.
- ids: [cd.design.*]
  where: cleeremans1997.html#design
- ids: [cd.grammar.*]
  where: cleeremans1997.html#material
- ids: [cd.schedule.every]
  measure: We count the sessions from one step of the Incremental schedule to the next.
- ids: [cd.schedule.*, cd.lengths.*]
  where: cleeremans1997.html#schedule

# Networks
- ids: [cd.srn.flat, cd.srn.incremental, cd.srn.regimen, cd.aarn.both, cd.conclusion]
  second_measure: our frozen probe
- ids: [cd.srn.hidden]
  where: cleeremans1997.html#networks
- ids: [cd.srn.incremental.l1]
  measure: >-
    We take the SRNs' response to likely tails less their response to unlikely ones, in the last two sessions, and give
    it as a percentage of the response to unlikely tails. The paper may instead mean percentage points of response
    strength. Our figure would then be far smaller, so the verdict rests on our reading.
  where: cleeremans1997.html#five-percent
- ids: [cd.srn.incremental, cd.srn.regimen]
  where: cleeremans1997.html#srn-incremental
- ids: [cd.srn.*]
  where: cleeremans1997.html#srn
- ids: [cd.aarn.weaker]
  where: cleeremans1997.html#aarn-and-people
- ids: [cd.aarn.*]
  where: cleeremans1997.html#aarn-results

# Participants
- ids: [cd.human.advantage.*]
  measure: We subtract the mean reaction time to likely tails from that to unlikely ones.
- ids: [cd.human.both, cd.human.advantage.*]
  where: cleeremans1997.html#participants
- ids: [cd.human.tail]
  measure: >-
    The paper's direction is that likely tails are answered faster, on average over the four lengths.
- ids: [cd.human.tail_x_length]
  measure: >-
    The paper's direction is that the advantage of likely tails is larger at lengths 1 and 2 than at lengths 3 and 4.
- ids: [cd.human.tail.mse]
  measure: This error term says how much people differ from each other in their advantage for likely tails.
- ids: [cd.human.tail_x_length.mse]
  measure: This error term says how much people differ in the way that their advantage changes with length.
- ids: [cd.human.contrast.*]
  where: cleeremans1997.html#each-length
- ids: [cd.human.equal]
  where: cleeremans1997.html#equal-learning
- ids: [cd.human.*]
  where: cleeremans1997.html#anova

- ids: [cd.conclusion]
  where: cleeremans1997.html#conclusion
