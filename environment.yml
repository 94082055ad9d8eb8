# micromamba create -f environment.yml, from this folder. conda-forge has no Snakemake, so pip installs the pins.
name: seqknow
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - --constraint constraints.txt
      - .
