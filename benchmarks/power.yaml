# visser2007's Experiment 2 at five sample sizes, 200 times, with HMM fits of its first and last grammatical blocks:
#   seqknow run --configfile benchmarks/power.yaml power_visser2007
# For the RT tests alone, name benchmarks/power_rt.yaml after this file. The two grids without learning are included.
visser2007:
  power:
    group: Experiment 2
    learning: {where: block_in_session >= 5, within: [session]}
    comparison: null
    ngram: 4
    full: {sizes: [4, 8, 12, 16, 24], blocks: [24], effects: [1], starts: 300, replications: 200, batch_size: 25}
