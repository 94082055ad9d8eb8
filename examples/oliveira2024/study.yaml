# Oliveira, Hayiou-Thomas & Henderson (2024), Experiment 2. The data are not here: ../README.md says where to get them.
seed: 2024
study:
  title: A reanalysis of Oliveira, Hayiou-Thomas & Henderson (2024)
  data:
    files: data/oliveira2024_srt.csv.gz # correct trials only, already trimmed, and without the stimuli
    columns: {subject: Participant, session: Session, trial: Trial_number, rt: RT}
  conditions:
    columns:
      epoch: Epoch
      transition: "'improbable' if Probability == 1 else 'probable'"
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
