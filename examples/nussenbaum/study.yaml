# Nussenbaum et al., graph learning. The data are not here: ../README.md says where to get them.
seed: 1
study:
  title: A reanalysis of graph learning (Nussenbaum et al.)
  data:
    files: data/nussenbaum_graph_learning.csv.gz
    # The keys answer a question about the picture, and have nothing to do with the sequence.
    columns: {subject: subject_id, trial: trial_index, stimulus: planet, response: key_press}
    where: block in ['learnblock1', 'learnblock2']
  material:
    graph: [
      # Three communities of five nodes, and the three edges between them.
      [1, 2], [1, 3], [1, 4], [1, 5], [2, 3], [2, 4], [2, 5], [3, 4], [3, 5],
      [6, 7], [6, 9], [6, 10], [7, 8], [7, 9], [7, 10], [8, 9], [8, 10], [9, 10],
      [11, 13], [11, 14], [11, 15], [12, 13], [12, 14], [12, 15], [13, 14], [13, 15], [14, 15],
      [4, 6], [8, 12], [11, 5],
    ]
    assignment: planet_map # each person's picture for nodes 1 to 15
  conditions:
    columns:
      crossing: "'between' if community != lag(community) else 'within'"
  exclude:
    - {rule: accuracy, min: 0.75}
    - {rule: errors}
    - {rule: where, when: rt <= 200, name: fast, description: RTs of 200 ms or less}
    - {rule: first_trials}
  curves:
    rt: {within: [block, crossing]}
  anovas:
    nussenbaum_rt:
      title: RT within and between communities
      within: [block, crossing]
      contrasts: [{factor: crossing, by: block}]
  networks:
    architectures: [srn, aarn]
