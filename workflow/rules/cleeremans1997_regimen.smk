# Whether the 1997 network result survives other settings, sizes, schedules and architectures.

REGIMEN = CONFIG.robustness.regimen
NETWORK_GRID = REGIMEN.grid.combinations()
NETWORK_GRID_BATCHES = in_batches(len(NETWORK_GRID), 30)


rule regimen_grid_batch:
    input:
        step(
            study=CLEEREMANS,
            config={
                **NETWORK_KEYS,
                "network_count": "robustness.regimen.grid_networks",
            },
            shown=["robustness.regimen.grid"],
        ),
    output:
        batch_files("regimen_grid", scope="robustness"),
    log:
        "results/logs/regimen_grid_{batch}.log",
    resources:
        mem_mb=600,
        runtime=15,
    params:
        function="papers.cleeremans1997.regimen.try_grid",
        seed=derive(CONFIG.seed, "robustness", "grid"),
        combinations=lambda wildcards: [NETWORK_GRID[number - 1] for number in NETWORK_GRID_BATCHES[wildcards.batch]],
    shell:
        RUN


def grid_seconds(call):
    architectures = STUDIES[CLEEREMANS].networks.architectures
    networks = len(call.arguments["combinations"]) * len(architectures) * REGIMEN.grid_networks
    return {"robustness.regimen.grid": cost.training_seconds(STUDIES[CLEEREMANS], networks)}


TIME_OF["papers.cleeremans1997.regimen.try_grid"] = grid_seconds


rule regimen_grid:
    input:
        step(batch_files("regimen_grid", scope="robustness", batches=NETWORK_GRID_BATCHES)),
    output:
        tables(*replicated("regimen_grid"), scope="robustness"),
    log:
        "results/logs/regimen_grid.log",
    localrule: True
    params:
        function="study.replicate.gather",
    shell:
        RUN


rule regimen_hidden:
    input:
        step(
            study=CLEEREMANS,
            config={
                **NETWORK_KEYS,
                "hidden": "robustness.regimen.hidden",
                "network_count": "robustness.regimen.hidden_networks",
            },
        ),
    output:
        tables("regimen_hidden", scope="robustness"),
    log:
        "results/logs/regimen_hidden.log",
    resources:
        mem_mb=600,
        runtime=15,
    params:
        function="papers.cleeremans1997.regimen.try_hidden_units",
        seed=derive(CONFIG.seed, "robustness", "hidden"),
    shell:
        RUN


rule regimen_variants:
    input:
        step(
            study=CLEEREMANS,
            config={
                **NETWORK_KEYS,
                "network_count": "robustness.regimen.networks",
                "memory_spans": "robustness.regimen.memory_spans",
                "printed_loops": "robustness.regimen.printed_loops",
                "printed_every": "robustness.regimen.printed_every",
            },
        ),
    output:
        tables("regimen_variants", scope="robustness"),
    log:
        "results/logs/regimen_variants.log",
    priority: 1
    resources:
        mem_mb=900,
        runtime=15,
    params:
        function="papers.cleeremans1997.regimen.try_variants",
        seed=derive(CONFIG.seed, "robustness", "variants"),
    shell:
        RUN


rule regimen_outcomes:
    input:
        step(
            data("replicated_regimen_grid", "regimen_variants", scope="robustness"),
            study=CLEEREMANS,
            config=CRITERION_KEY,
        ),
    output:
        tables("regimen_outcomes", "regimen_summary", "regimen_criteria", scope="robustness"),
    log:
        "results/logs/regimen_outcomes.log",
    localrule: True
    params:
        function="papers.cleeremans1997.headlines.judge_regimen",
    shell:
        RUN


add_page(
    "robustness_regimen",
    ["cleeremans1997/regimen.md"],
    data(
        "regimen_outcomes",
        "regimen_summary",
        "regimen_criteria",
        "replicated_regimen_grid",
        "regimen_hidden",
        "regimen_variants",
        scope="robustness",
    ),
    scope="robustness",
    settings={
        "check": REGIMEN,
        "scoring": STUDIES[CLEEREMANS].scoring,
        "network": STUDIES[CLEEREMANS].networks.settings,
    },
    section="Robustness",
)
