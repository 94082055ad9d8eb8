# Laid over benchmarks/power.yaml: the same grid without the HMM fits.
visser2007:
  power: {hmm: false}
