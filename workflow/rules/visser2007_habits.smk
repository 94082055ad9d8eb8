# Visser, Raijmakers & Molenaar (2007): the two claims about HMMs, over learning and habits in generation.

HABITS_CHECK = CONFIG.robustness.habits
HABITS_BATCHES = in_batches(HABITS_CHECK.replications, HABITS_CHECK.batch_size)
HABITS_SEED = derive(CONFIG.seed, "robustness", "habits")
HABITS_TABLES = ["habits_shares", "habits_ranges", "habits_summary"]


rule habits_studies:
    input:
        step(study=VISSER, config={"check": "robustness.habits"}),
    output:
        batch_files("habits_studies", scope="robustness"),
    log:
        "results/logs/habits_studies_{batch}.log",
    resources:
        mem_mb=600,
        runtime=10 + HABITS_CHECK.batch_size // 5,
    params:
        function="papers.visser2007.habits.stage.simulate_cells",
        pipeline=checked(pipeline_of, STUDIES[VISSER].replicated(), ["distances", "correlations"]),
        replications=lambda wildcards: list(HABITS_BATCHES[wildcards.batch]),
        seed=HABITS_SEED,
    shell:
        RUN


def habits_seconds(call):
    cells = (len(HABITS_CHECK.learning) + 2) * (len(HABITS_CHECK.habits) + 2)
    each = cost.replication_seconds(STUDIES[VISSER], HABITS_CHECK.starts)
    return {"robustness.habits.replications": len(call.arguments["replications"]) * cells * each}


TIME_OF["papers.visser2007.habits.stage.simulate_cells"] = habits_seconds


rule habits_summary:
    input:
        step(batch_files("habits_studies", scope="robustness", batches=HABITS_BATCHES)),
    output:
        tables("habits_studies", *HABITS_TABLES, scope="robustness"),
    log:
        "results/logs/habits_summary.log",
    localrule: True
    params:
        function="papers.visser2007.habits.summary.summarise_cells",
    shell:
        RUN


rule habits_printed:
    input:
        step(data("published_table1", scope="papers"), study=VISSER),
    output:
        tables("habits_table1", "habits_predictors", scope="robustness"),
    log:
        "results/logs/habits_printed.log",
    localrule: True
    params:
        function="papers.visser2007.habits.printed_grammar.predict_printed_rts",
    shell:
        RUN


# The page simulates one study again, from the same seed.
add_page(
    "robustness_habits",
    ["visser2007/habits.md"],
    [*data("habits_studies", *HABITS_TABLES, "habits_table1", "habits_predictors", scope="robustness"), *PUBLISHED],
    scope="robustness",
    settings={
        "check": HABITS_CHECK,
        "seed": HABITS_SEED,
        **{name: getattr(STUDIES[VISSER], name) for name in ("material", "design", "participants", "generation")},
    },
    section="Robustness",
)
