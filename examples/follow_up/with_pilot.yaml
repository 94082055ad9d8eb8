# Power from a pilot, which is Experiment 1 of Barth, Stahl & Haider (2019). Their file is downloaded on the first run.
#   seqknow run --configfile study.yaml --configfile with_pilot.yaml -- power
study:
  data:
    download:
      url: https://raw.githubusercontent.com/methexp/pdl2/f9303380d07f614add3b9e4be715c397a0cc01c8/data/{name}
      folder: ../barth2019/data
      checksums:
        pdl9.RData: a25c6540a74eb58dd3d858c3ea1ceb85397bb04b67167d4eb6c5e69d51b4d176
    files: ../barth2019/data/pdl9.RData
    sheet: Acquisition
    columns: {subject: id, group: InstrExpl, block: Block number, stimulus: P, response: R, rt: SRI, error: null}
    generation:
      files: ../barth2019/data/pdl9.RData
      sheet: Generation
      columns: {group: InstrExpl, block: Block number, response: R, rt: null}
  conditions:
    columns: {instruction: "`PD instruction`", order: Order}
  exclude:
    - {rule: first_trials}
    - {rule: errors}
    - {rule: after_error}
    - {rule: bounds, min: 50, max: 1000}
  power:
    # Four of their five groups were told some transitions before they generated, and our people will not be. The fifth
    # showed no clear difference, so it gives the spread, and we plan for the smallest difference that would matter to us.
    instruction: {where: group == 'Expl.No', points: 5}
    full: {sizes: [8, 16, 32, 64, 128], blocks: [4, 8]}
  labels:
    group: {levels: {Expl.No: told nothing}}
