# The earlier studies of embeddings that the 1997 paper builds on.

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
