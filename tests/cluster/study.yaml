# A small planned study, with every stage of the shared pipeline and two batches of a power grid.
seed: 1
study:
  title: A planned study
  material: {second_order: "121432413423", noise: 0.15}
  design:
    blocks_per_session: 4
    trials: 120
    random_blocks: [4]
    keys: [d, f, j, k]
    groups:
      learners:
        size: 4
        generation: {runs: 5, trials: 25, length: [3, 7], rt_length: [15, 25]}
  exclude: [{rule: errors}, {rule: sd, limit: 3}]
  curves: {rt: {within: [block]}}
  anovas: {test: {where: block >= 3, within: [sequence]}}
  generation: {by: [block], starts: 4, baseline: 2}
  ngrams: {lengths: [3]}
  power:
    grid: {sizes: [3, 4], effects: [1], replications: 4, batch_size: 2}
