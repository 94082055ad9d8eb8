# Visser, Raijmakers & Molenaar (2007): its own stages, and the checks of its measures.

VISSER = "visser2007"

# The page fits one block's HMM again, from the same random starts.
PAGES[VISSER].settings["seed"] = seed_of(VISSER)
# It also works out the printed numbers that we could not reproduce.
PAGES[VISSER].inputs += data("audit", scope=VISSER)


SCREENING = {"slow_blocks": "find_slow_blocks", "switching": "measure_switching", "predictions": "score_predictions"}
for table, function in SCREENING.items():

    rule:
        name:
            f"visser2007_{table}"
        input:
            step(data("flagged", scope=VISSER), study=VISSER, after=data("check_left_out", scope=VISSER)),
        output:
            tables(table, scope=VISSER),
        log:
            f"results/logs/visser2007_{table}.log",
        localrule: True
        params:
            function=f"papers.visser2007.screening.{function}",
        shell:
            RUN


rule visser2007_blocks:
    input:
        step(data("curves", "distances", "models", scope=VISSER), study=VISSER),
    output:
        tables("blocks", "trends", scope=VISSER),
    log:
        "results/logs/visser2007_blocks.log",
    localrule: True
    params:
        function="papers.visser2007.blocks.relate_blocks",
    shell:
        RUN


rule visser2007_sessions:
    input:
        step(data("ngrams", "correlations", scope=VISSER), study=VISSER),
    output:
        tables("table1", "growth", scope=VISSER),
    log:
        "results/logs/visser2007_sessions.log",
    localrule: True
    params:
        function="papers.visser2007.ngrams.compare_sessions",
    shell:
        RUN


rule visser2007_interview:
    input:
        step(study=VISSER),
    output:
        tables("reports", "interview", scope=VISSER),
    log:
        "results/logs/visser2007_interview.log",
    localrule: True
    params:
        function="papers.visser2007.interview.fit_interview",
    shell:
        RUN


# How well the distance is estimated, where the truth is known.
rule known_fits:
    input:
        step(study=VISSER, config={"check": "robustness.distance"}),
    output:
        batch_files("known_fits", scope="robustness"),
    log:
        "results/logs/known_fits_{batch}.log",
    resources:
        mem_mb=600,
        runtime=15,
    params:
        function="papers.visser2007.known_truth.fit_known",
        seed=derive(CONFIG.seed, "robustness", "distance"),
        job=lambda wildcards: int(wildcards.batch) - 1,
    shell:
        RUN


rule known_summary:
    input:
        step(batch_files("known_fits", scope="robustness", batches=range(1, CONFIG.robustness.distance.jobs + 1))),
    output:
        tables("known_estimates", "known_summary", scope="robustness"),
    log:
        "results/logs/known_summary.log",
    localrule: True
    params:
        function="papers.visser2007.known_summary.summarise_known",
    shell:
        RUN


NOISE_TABLES = ["known_errors", "known_rules", "known_noise"]


rule known_noise:
    input:
        step(
            [*data("known_estimates", "known_summary", scope="robustness"), *data("published", scope="papers")],
            study=VISSER,
        ),
    output:
        tables(*NOISE_TABLES, scope="robustness"),
    log:
        "results/logs/known_noise.log",
    localrule: True
    params:
        function="papers.visser2007.known_noise.weigh_noise",
    shell:
        RUN


add_page(
    "robustness_distance",
    ["visser2007/distance.md"],
    [*data("known_estimates", "known_summary", *NOISE_TABLES, scope="robustness"), *PUBLISHED],
    scope="robustness",
    settings={"generation": STUDIES[VISSER].generation, "criteria": STUDIES[VISSER].criteria},
    section="Robustness",
)


# Whether fitted transitions predict RT better than generated frequencies do.
rule predictors:
    input:
        step(data(*replicated("correlations", "ngrams"), scope=VISSER)),
    output:
        tables("predictors", "contests", scope="robustness"),
    log:
        "results/logs/predictors.log",
    localrule: True
    params:
        function="papers.visser2007.transitions.summarise_predictors",
    shell:
        RUN


CONTEST_TABLES = ["printed_contests", "printed_lines", "last_contest"]


rule printed_contest:
    input:
        step(
            [
                *data("published_table1", scope="papers"),
                *data("contests", scope="robustness"),
                *data("replicated_ngrams", scope=VISSER),
            ],
            study=VISSER,
        ),
    output:
        tables(*CONTEST_TABLES, scope="robustness"),
    log:
        "results/logs/printed_contest.log",
    localrule: True
    params:
        function="papers.visser2007.printed_contest.judge_predictors",
    shell:
        RUN


add_page(
    "robustness_transitions",
    ["visser2007/transitions.md"],
    [*data("predictors", "contests", *CONTEST_TABLES, scope="robustness"), *PUBLISHED],
    scope="robustness",
    section="Robustness",
)


include: "visser2007_habits.smk"
