# Cleeremans & Destrebecqz (1997): its own stages, and how far its network results depend on what it does not state.

CLEEREMANS = "cleeremans1997"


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
        step(data("flagged", scope=CLEEREMANS), study=CLEEREMANS, after=data("check_left_out", scope=CLEEREMANS)),
    output:
        tables("network_curves", "network_scores", scope=CLEEREMANS),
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


rule cleeremans1997_advantages:
    input:
        step(data("flagged", "curve_cells", "network_curves", scope=CLEEREMANS), study=CLEEREMANS),
    output:
        tables("advantages", "final_advantages", "participant_advantages", scope=CLEEREMANS),
    log:
        "results/logs/cleeremans1997_advantages.log",
    localrule: True
    params:
        function="papers.cleeremans1997.comparison.compare",
    shell:
        RUN


# Other settings, sizes, schedules and architectures.
REGIMEN = CONFIG.robustness.regimen
NETWORK_GRID = REGIMEN.grid.combinations()
NETWORK_GRID_BATCHES = in_batches(len(NETWORK_GRID), 30)


rule regimen_grid_batch:
    input:
        step(study=CLEEREMANS),
    output:
        batch_files("regimen_grid", scope="robustness"),
    log:
        "results/logs/regimen_grid_{batch}.log",
    resources:
        mem_mb=600,
        runtime=15,
    params:
        function="papers.cleeremans1997.regimen.sweep",
        seed=derive(CONFIG.seed, "robustness", "grid"),
        changes=lambda wildcards: [NETWORK_GRID[number - 1] for number in NETWORK_GRID_BATCHES[wildcards.batch]],
        network_count=REGIMEN.grid_networks,
        table="regimen_grid",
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
        step(study=CLEEREMANS),
    output:
        tables("regimen_hidden", scope="robustness"),
    log:
        "results/logs/regimen_hidden.log",
    resources:
        mem_mb=600,
        runtime=15,
    params:
        function="papers.cleeremans1997.regimen.sweep",
        seed=derive(CONFIG.seed, "robustness", "hidden"),
        changes=[{"hidden": hidden} for hidden in sorted(set(REGIMEN.hidden))],
        network_count=REGIMEN.hidden_networks,
        table="regimen_hidden",
    shell:
        RUN


rule regimen_variants:
    input:
        step(study=CLEEREMANS, config={"check": "robustness.regimen"}),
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


add_page(
    "robustness_regimen",
    ["robustness/regimen.md"],
    data(*replicated("regimen_grid"), "regimen_hidden", "regimen_variants", scope="robustness"),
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
REBER = EMBEDDINGS.reber
REBER_CASES = {
    "reber_sets": [(name, REBER.embedded_strings) for name in ("symmetrical", "branches")],  # the ledger's
    "reber_others": [
        ("all", REBER.embedded_strings),
        *(
            (name, strings)
            for strings in sorted({*REBER.shorter_training} - {REBER.embedded_strings})
            for name in ("symmetrical", "branches", "all")
        ),
    ],
}


rule embedding_sets:
    input:
        step(study=CLEEREMANS, config={"check": "robustness.embeddings"}),
    output:
        tables("embedding_sets", "embedding_scores", scope="robustness"),
    log:
        "results/logs/embedding_sets.log",
    resources:
        mem_mb=600,
        runtime=15,
    params:
        function="papers.cleeremans1997.asymmetry.network_sets",
        seed=derive(CONFIG.seed, "robustness", "embedding_sets"),
    shell:
        RUN


rule embedding_degrees:
    input:
        step(study=CLEEREMANS, config={"check": "robustness.embeddings"}),
    output:
        tables("embedding_degrees", scope="robustness"),
    log:
        "results/logs/embedding_degrees.log",
    resources:
        mem_mb=600,
        runtime=15,
    params:
        function="papers.cleeremans1997.asymmetry.degrees",
        seed=derive(CONFIG.seed, "robustness", "embedding_degrees"),
    shell:
        RUN


rule embedding_participants:
    input:
        step(study=CLEEREMANS, config={"check": "robustness.embeddings"}),
    output:
        tables("embedding_participants", scope="robustness"),
    log:
        "results/logs/embedding_participants.log",
    resources:
        mem_mb=900,
        runtime=15,
    params:
        function="papers.cleeremans1997.transfer.neutral_session",
        seed=derive(CONFIG.seed, "robustness", "embedding_participants"),
    shell:
        RUN


for table, cases in REBER_CASES.items():

    rule:
        name:
            table
        input:
            step(study=CLEEREMANS, config={"check": "robustness.embeddings.reber"}),
        output:
            tables(table, scope="robustness"),
        log:
            f"results/logs/{table}.log",
        resources:
            mem_mb=900,
            runtime=15,
        params:
            function="papers.cleeremans1997.reber.embedded_reber",
            seed=derive(CONFIG.seed, "robustness", table),
            cases=cases,
            sets=EMBEDDINGS.sets,
            table=table,
        shell:
            RUN


rule reber_plain:
    input:
        step(study=CLEEREMANS, config={"check": "robustness.embeddings.reber"}),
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
        network_count=EMBEDDINGS.other_networks,
    shell:
        RUN


rule embedding_findings:
    input:
        step(
            data("embedding_sets", "reber_sets", scope="robustness"),
            config={"criterion": "cleeremans1997.scoring.criterion", "mastery": "robustness.embeddings.reber.mastery"},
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
    ["robustness/embeddings.md"],
    data(
        *("embedding_scores", "embedding_degrees", "embedding_participants", "embedding_findings"),
        *(*REBER_CASES, "reber_plain"),
        scope="robustness",
    ),
    scope="robustness",
    settings={"check": EMBEDDINGS, "scoring": STUDIES[CLEEREMANS].scoring, "loop": STUDIES[CLEEREMANS].material.loop},
    section="Robustness",
)
