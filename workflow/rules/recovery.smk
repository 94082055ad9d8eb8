# The contest of learners, on people who are simulated from each learner and on people who learn nothing.

RECOVERY_TABLES = ["recovery_people", "recovery_gains", "recovery_wins"]


rule recovery:
    input:
        step(config={"check": "robustness.recovery"}),
    output:
        tables(*RECOVERY_TABLES, scope="robustness"),
    log:
        "results/logs/recovery.log",
    resources:
        mem_mb=600,
        runtime=10,
    params:
        function="papers.recovery.stage.recover_learners",
        seed=derive(CONFIG.seed, "robustness", "recovery"),
    shell:
        RUN


add_page(
    "robustness_recovery",
    ["robustness/recovery.md"],
    data(*RECOVERY_TABLES, scope="robustness"),
    scope="robustness",
    settings={"check": CONFIG.robustness.recovery},
    section="Robustness",
)
