# Oliveira, Hayiou-Thomas & Henderson (2024), Experiment 2. Their file is downloaded on the first run: see ../README.md.
seed: 2024
study:
  title: A reanalysis of Oliveira, Hayiou-Thomas & Henderson (2024)
  data:
    download:
      url: https://raw.githubusercontent.com/cmfo500/if_at_first_you_don-t_succeed/760681e47e25bdf7eb806730707a86d5502e5b7a/Additional%20Analyses/KL%20divergence/data/{name}
      checksums:
        Study2_trimmed.csv: 3884ee2f1719d8ed267ed826b0893bffca1770f41c4043cd238d4bcb55e7b8ce
    files: data/Study2_trimmed.csv # correct trials only, already trimmed, and without the stimuli
    columns: {subject: Participant, session: Session, trial: Trial_number, rt: RT}
  conditions:
    columns:
      epoch: Epoch
      transition: "'improbable' if Probability == 1 else 'probable'"
      # The authors' codes, for their Table 6: successive differences of the epochs, and two contrasts of the sessions.
      epoch_2_on: (epoch > 1) - 0.8
      epoch_3_on: (epoch > 2) - 0.6
      epoch_4_on: (epoch > 3) - 0.4
      epoch_5: (epoch > 4) - 0.2
      improbable: 1 if Probability == 1 else -1
      first_delay: -2 if session == 1 else 1
      second_delay: (session == 3) - (session == 2)
  mixed_models:
    table6:
      title: The published model
      where: subject not in ['P013', 'P017', 'P039', 'P042', 'P044']
      log: true
      reml: false
      centre: false
      formula: >
        (epoch_2_on + epoch_3_on + epoch_4_on + epoch_5) * improbable * (first_delay + second_delay)
        + (1 + epoch_2_on + epoch_3_on + epoch_4_on + epoch_5 + improbable + first_delay + second_delay | subject)
    factors:
      title: The same design, with a slope for every effect
      log: true
      within: [session, epoch, transition]
      contrasts: [{factor: transition, by: session}]
  curves:
    rt: {within: [epoch, transition]}
  scores:
    learning:
      difference: {transition: [improbable, probable]}
      within: [session]
    late_learning:
      title: Learning in the last three epochs
      where: epoch >= 3
      difference: {transition: [improbable, probable]}
      within: [session]
