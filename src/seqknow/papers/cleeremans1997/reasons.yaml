# Why a result may differ from ours. For each id, the first entry that matches it counts.

- ids: [cd.cited.ss1991.srn]
  reason: >-
    The paper gives neither that study's settings nor which arcs it biased. Ours are recalled, and the result depends on
    them and on the length of training.
- ids: [cd.cited.c1993.srn]
  reason: >-
    The paper does not say how asymmetrical the embeddings of 1993 were, or give that study's design. The SRN's
    advantage depends on the degree of asymmetry, which we had to choose.
- ids: [cd.aarn.c1993]
  reason: >-
    The paper shows no data for this and gives no settings for the AARN. We could not reproduce it with ours.
- ids: [cd.design.trials]
  reason: >-
    The config's design is not the paper's 10 sessions of 20 blocks of 150 trials.
- ids: [cd.schedule.every]
  reason: >-
    A slip in the paper: five loop probabilities at four sessions each would take 20 sessions, and there were 10. Only a
    step every two sessions makes the conditions first meet in sessions 9 and 10, as the paper says that they do.
- ids: [cd.schedule.converge]
  reason: >-
    The paper prints 0.666 for Flat and a last step of 0.66 for Incremental, and a step every four sessions, which would
    not reach it. The conditions meet only if both are read as slips, and this config does not read them so.
- ids: [cd.lengths.reversal]
  reason: >-
    With the paper's loop probabilities this is true of counts in a fixed number of trials, though shares reverse at
    length 2. The config's first loop probabilities are not the paper's.
- ids: [cd.srn.incremental.l1]
  reason: >-
    The paper does not say whether its 5% is relative or in points of the Luce ratio, and its network settings are given
    only by reference. The size of the effect depends strongly on them.
- ids: [cd.aarn.weaker]
  reason: >-
    Networks and people share no scale but z scores taken within each source, which show how much of its own variation
    is due to the tail and not how much it has learned. Our participants are also simulated.
- ids: [cd.srn.*, cd.aarn.*]
  reason: >-
    We could not reproduce this with our network settings, of which the paper states only the number of hidden units.
    The outcome depends on the others.
- ids: [cd.human.both]
  reason: >-
    The paper judges this from a figure. Our test in each condition rests on a few simulated people.
- ids: [cd.human.advantage.*, cd.human.*.mse]
  reason: >-
    The simulated participants were tuned towards this value, and the present parameters do not reach it.
- ids: [cd.human.condition]
  reason: >-
    The simulated participants' overall speed depends on the material that they have learned from, and this differs
    between the conditions.
- ids: [cd.human.session]
  reason: >-
    The simulated participants are still changing between the last two sessions.
- ids: [cd.human.contrast.l3plus]
  reason: >-
    The simulated participants' memory fades with each trial and has no sharp limit, so their responses can still depend
    on the head after three or four tokens.
- ids: [cd.human.equal]
  reason: >-
    Simulated participants learn each lag from the examples that they meet, and the Incremental condition offers more
    short embeddings. The paper reports only the main effect of condition, which does not test this.
- ids: [cd.human.*]
  reason: >-
    Our simulated participants show this in fewer than half of the replications. That bears on the simulator and on the
    power of a design of this size, and not on the paper's participants.
- ids: [cd.conclusion]
  reason: >-
    This needs both a significant advantage in the few simulated people of the Flat condition and the SRN's failure
    under our settings, and the two did not coincide often enough.
