# Cleeremans & Destrebecqz (1997): its own stages, and how far its network results depend on what it does not state.

CLEEREMANS = "cleeremans1997"
CRITERION_KEY = {"criterion": "cleeremans1997.scoring.criterion"}


rule cleeremans1997_lengths:
    input:
        step(study=CLEEREMANS),
    output:
        tables("lengths", scope=CLEEREMANS),
    log:
        "results/logs/cleeremans1997_lengths.log",
    localrule: True
    params:
        function="papers.cleeremans1997.schedule.embedding_lengths",
    shell:
        RUN


rule cleeremans1997_networks:
    input:
        step(
            data("flagged", scope=CLEEREMANS),
            study=CLEEREMANS,
            shown=["cleeremans1997.scoring"],
            after=data("check_left_out", scope=CLEEREMANS),
        ),
    output:
        tables("network_curves", "network_scores", "network_advantages", scope=CLEEREMANS),
    log:
        "results/logs/cleeremans1997_networks.log",
    priority: 2
    resources:
        mem_mb=900,
        runtime=15,
    params:
        function="papers.cleeremans1997.networks.run_networks",
    shell:
        RUN


rule cleeremans1997_network_outcomes:
    input:
        step(data("network_scores", scope=CLEEREMANS), study=CLEEREMANS, config=CRITERION_KEY),
    output:
        tables("network_outcomes", scope=CLEEREMANS),
    log:
        "results/logs/cleeremans1997_network_outcomes.log",
    localrule: True
    params:
        function="papers.cleeremans1997.headlines.judge_networks",
    shell:
        RUN


rule cleeremans1997_advantages:
    input:
        step(
            data("flagged", "curve_cells", "network_curves", scope=CLEEREMANS),
            study=CLEEREMANS,
            shown=["cleeremans1997.scoring.standardise"],
        ),
    output:
        tables("advantages", "final_advantages", "participant_advantages", scope=CLEEREMANS),
    log:
        "results/logs/cleeremans1997_advantages.log",
    localrule: True
    params:
        function="papers.cleeremans1997.people_and_networks.compare",
    shell:
        RUN


# Each robustness check is given just the keys of the config that it uses, so that a change to another reruns nothing.
NETWORK_KEYS = {
    "network": "cleeremans1997.networks.settings",
    "probe_trials": "cleeremans1997.scoring.probe_trials",
    "final_sessions": "cleeremans1997.scoring.final_sessions",
}

# Other settings, sizes, schedules and architectures.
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

# The earlier studies of embeddings that the paper builds on.
EMBEDDINGS = CONFIG.robustness.embeddings
EMBEDDED_REBER_KEYS = {
    "network": "robustness.embeddings.reber.network",
    "sets": "robustness.embeddings.sets",
    "set_size": "robustness.embeddings.reber.networks",
    "strings": "robustness.embeddings.reber.embedded_strings",
    "test_strings": "robustness.embeddings.reber.test_strings",
    "bias": "robustness.embeddings.reber.bias",
}


rule embedding_sets:
    input:
        step(
            study=CLEEREMANS,
            config={
                **NETWORK_KEYS,
                "sets": "robustness.embeddings.sets",
                "network_count": "robustness.embeddings.networks",
                "favour": "robustness.embeddings.favour",
            },
        ),
    output:
        tables("embedding_sets", "embedding_scores", scope="robustness"),
    log:
        "results/logs/embedding_sets.log",
    resources:
        mem_mb=600,
        runtime=15,
    params:
        function="papers.cleeremans1997.embedding_networks.network_sets",
        seed=derive(CONFIG.seed, "robustness", "embedding_sets"),
    shell:
        RUN


rule embedding_degrees:
    input:
        step(
            study=CLEEREMANS,
            config={
                **NETWORK_KEYS,
                "network_count": "robustness.embeddings.other_networks",
                "favour": "robustness.embeddings.favour",
                "other_favours": "robustness.embeddings.other_favours",
                "other_momentum": "robustness.embeddings.other_momentum",
            },
        ),
    output:
        tables("embedding_degrees", scope="robustness"),
    log:
        "results/logs/embedding_degrees.log",
    resources:
        mem_mb=600,
        runtime=15,
    params:
        function="papers.cleeremans1997.embedding_networks.degrees_of_asymmetry",
        seed=derive(CONFIG.seed, "robustness", "embedding_degrees"),
    shell:
        RUN


rule embedding_participants:
    input:
        step(
            study=CLEEREMANS,
            config={
                "group_size": "robustness.embeddings.participants",
                "favour": "robustness.embeddings.favour",
            },
        ),
    output:
        tables("embedding_participants", scope="robustness"),
    log:
        "results/logs/embedding_participants.log",
    resources:
        mem_mb=900,
        runtime=15,
    params:
        function="papers.cleeremans1997.embedding_participants.neutral_session",
        seed=derive(CONFIG.seed, "robustness", "embedding_participants"),
    shell:
        RUN


rule reber_sets:
    input:
        step(config=EMBEDDED_REBER_KEYS),
    output:
        tables("reber_sets", scope="robustness"),
    log:
        "results/logs/reber_sets.log",
    resources:
        mem_mb=900,
        runtime=15,
    params:
        function="papers.cleeremans1997.reber.embedded_sets",
        seed=derive(CONFIG.seed, "robustness", "reber_sets"),
    shell:
        RUN


rule reber_others:
    input:
        step(
            config={
                **EMBEDDED_REBER_KEYS,
                "shorter_training": "robustness.embeddings.reber.shorter_training",
            },
        ),
    output:
        tables("reber_others", scope="robustness"),
    log:
        "results/logs/reber_others.log",
    resources:
        mem_mb=900,
        runtime=15,
    params:
        function="papers.cleeremans1997.reber.embedded_others",
        seed=derive(CONFIG.seed, "robustness", "reber_others"),
    shell:
        RUN


rule reber_plain:
    input:
        step(
            config={
                "network": "robustness.embeddings.reber.network",
                "network_count": "robustness.embeddings.other_networks",
                "strings": "robustness.embeddings.reber.strings",
                "test_strings": "robustness.embeddings.reber.test_strings",
                "threshold": "robustness.embeddings.reber.threshold",
            },
        ),
    output:
        tables("reber_plain", scope="robustness"),
    log:
        "results/logs/reber_plain.log",
    resources:
        mem_mb=600,
        runtime=15,
    params:
        function="papers.cleeremans1997.reber.plain_reber",
        seed=derive(CONFIG.seed, "robustness", "reber_plain"),
    shell:
        RUN


rule embedding_outcomes:
    input:
        step(
            data("embedding_scores", "embedding_participants", scope="robustness"),
            study=CLEEREMANS,
            config=CRITERION_KEY,
        ),
    output:
        tables("embedding_outcomes", scope="robustness"),
    log:
        "results/logs/embedding_outcomes.log",
    localrule: True
    params:
        function="papers.cleeremans1997.headlines.judge_embeddings",
    shell:
        RUN


rule embedding_findings:
    input:
        step(
            data("embedding_sets", "reber_sets", scope="robustness"),
            config={"scoring": "cleeremans1997.scoring", "mastery": "robustness.embeddings.reber.mastery"},
        ),
    output:
        tables("embedding_findings", scope="robustness"),
    log:
        "results/logs/embedding_findings.log",
    localrule: True
    params:
        function="papers.cleeremans1997.embedding_claims.find_in_sets",
    shell:
        RUN


FINDINGS += data("embedding_findings", scope="robustness")

add_page(
    "robustness_embeddings",
    ["cleeremans1997/embeddings.md"],
    data(
        "embedding_scores",
        "embedding_degrees",
        "embedding_participants",
        "embedding_outcomes",
        "embedding_findings",
        "reber_sets",
        "reber_others",
        "reber_plain",
        scope="robustness",
    ),
    scope="robustness",
    settings={"check": EMBEDDINGS, "scoring": STUDIES[CLEEREMANS].scoring, "loop": STUDIES[CLEEREMANS].material.loop},
    section="Robustness",
)
