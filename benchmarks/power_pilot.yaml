# Laid over the config of a lab's study, which is then the pilot: every test, at five sample sizes, 200 times.
study:
  power:
    full: {sizes: [8, 16, 32, 64, 128], replications: 200}
