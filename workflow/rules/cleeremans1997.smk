# Cleeremans & Destrebecqz (1997): its own stages. The two checks of its networks have a file each.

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


include: "cleeremans1997_regimen.smk"
include: "cleeremans1997_embeddings.smk"
