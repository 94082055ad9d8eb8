# Why a result may differ from ours. For each id, the first entry that matches it counts.
# A `cause` is certain. A `conjecture` is not, and `tested_by` names a rival or an intervention of the config that tests it.
# `follows_calibration` marks the tests on calibrated values, whatever their verdict.

- ids:
    - cd.human.both
    - cd.human.contrast.l1
    - cd.human.contrast.l2
    - cd.human.tail
    - cd.human.tail_x_length
    - cd.conclusion
  follows_calibration: true

# Design and material
- ids: [cd.design.trials]
  cause: The config's design is not the paper's 10 sessions of 20 blocks of 150 trials.
- ids: [cd.schedule.every]
  cause: >-
    Five loop probabilities at four sessions each would take 20 sessions, and there were 10. Only a step every two
    sessions makes the conditions first meet in sessions 9 and 10, as the paper says that they do.
- ids: [cd.schedule.converge]
  cause: >-
    The conditions meet only if the paper's 0.66 is read as 0.666, and its step every four sessions as a step every two.
    This config does not read them so.
- ids: [cd.lengths.reversal]
  cause: The config's first loop probabilities are not the paper's.

# Networks
- ids: [cd.cited.ss1991.srn]
  conjecture: We recalled that study's settings and which arcs it biased, and may have them wrong.
- ids: [cd.cited.c1993.srn]
  conjecture: The embeddings of 1993 may have been more asymmetrical than ours. The paper does not say.
- ids: [cd.srn.incremental.l1]
  conjecture: The paper may mean points of the Luce ratio, where we read a relative difference, or have had other settings.
- ids: [cd.aarn.weaker]
  conjecture: >-
    Networks and people share no scale but z scores, which say how much of each one's own variation is due to the tail,
    and not how much it has learned.
- ids: [cd.srn.*, cd.aarn.*]
  conjecture: >-
    The paper's networks may have had other settings than ours. It states the number of hidden units, and refers for the
    rest to an earlier paper, which we did not have.

# Participants
- ids: [cd.human.advantage.*, cd.human.*.mse]
  cause: The participants were tuned to this value together with the other targets, and the fit that we found misses it.
- ids: [cd.human.condition]
  conjecture: Our participants' overall speed depends on the material that they met, which differs between the conditions.
- ids: [cd.human.session]
  conjecture: Our participants are still changing between the last two sessions.
- ids: [cd.human.contrast.l3plus]
  conjecture: >-
    Our participants' memory fades gradually, so their responses can still depend on the head after three or four tokens.
- ids: [cd.human.equal]
  conjecture: Our participants learn from the examples that they meet, and Incremental training has more short embeddings.
- ids: [cd.human.*]
  conjecture: A design with six people in each condition has too little power for our participants' effect.
- ids: [cd.conclusion]
  conjecture: >-
    This needs a significant advantage in six simulated people and a failure of the SRN in the same run, and the two may
    coincide too seldom.
