# How far the network results of Cleeremans & Destrebecqz (1997) depend on what the paper does not state.

REGIMEN, EMBEDDINGS = CONFIG.robustness.regimen, CONFIG.robustness.embeddings
NETWORK_GRID = REGIMEN.grid.combinations()
NETWORK_GRID_BATCHES = batches(len(NETWORK_GRID), 30)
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


def network_check(function, stream, **arguments):
    """A stage on the paper's own sections, with a random stream apart from the paper's."""
    seed = derive(CONFIG.seed, "robustness", stream)
    return step(f"papers.cleeremans1997.{function}", study=CD, seed=seed, **arguments)


def reber_check(function, stream, **arguments):
    return network_check(f"reber.{function}", stream, check=REBER, **arguments)


rule regimen_grid_batch:
    input:
        network_check(
            "regimen.sweep",
            "grid",
            changes=lambda wildcards: [NETWORK_GRID[number - 1] for number in NETWORK_GRID_BATCHES[wildcards.batch]],
            count=REGIMEN.grid_networks,
            table="regimen_grid",
        ),
    output:
        batch_files("regimen_grid", scope="robustness"),
    resources:
        mem_mb=600,
        runtime=15,
    shell:
        STEP


rule regimen_grid:
    input:
        step(
            "steps.gather.gather",
            [batch_files("regimen_grid", scope="robustness", batch=batch)[0] for batch in NETWORK_GRID_BATCHES],
        ),
    output:
        tables(*replicated("regimen_grid"), scope="robustness"),
    localrule: True
    shell:
        STEP


rule regimen_hidden:
    input:
        network_check(
            "regimen.sweep",
            "hidden",
            changes=[{"hidden": hidden} for hidden in sorted(set(REGIMEN.hidden))],
            count=REGIMEN.hidden_networks,
            table="regimen_hidden",
        ),
    output:
        tables("regimen_hidden", scope="robustness"),
    resources:
        mem_mb=600,
        runtime=15,
    shell:
        STEP


rule regimen_variants:
    input:
        network_check("regimen.try_variants", "variants", check=REGIMEN),
    output:
        tables("regimen_variants", scope="robustness"),
    priority: 1
    resources:
        mem_mb=900,
        runtime=15,
    shell:
        STEP


rule embedding_sets:
    input:
        network_check("asymmetry.network_sets", "embedding_sets", check=EMBEDDINGS),
    output:
        tables("embedding_sets", "embedding_scores", scope="robustness"),
    resources:
        mem_mb=600,
        runtime=15,
    shell:
        STEP


rule embedding_degrees:
    input:
        network_check("asymmetry.degrees", "embedding_degrees", check=EMBEDDINGS),
    output:
        tables("embedding_degrees", scope="robustness"),
    resources:
        mem_mb=600,
        runtime=15,
    shell:
        STEP


rule embedding_participants:
    input:
        network_check("transfer.neutral_session", "embedding_participants", check=EMBEDDINGS),
    output:
        tables("embedding_participants", scope="robustness"),
    resources:
        mem_mb=900,
        runtime=15,
    shell:
        STEP


for table, cases in REBER_CASES.items():

    rule:
        name:
            table
        input:
            reber_check("embedded_reber", table, cases=cases, sets=EMBEDDINGS.sets, table=table),
        output:
            tables(table, scope="robustness"),
        resources:
            mem_mb=900,
            runtime=15,
        shell:
            STEP


rule reber_plain:
    input:
        reber_check("plain_reber", "reber_plain", count=EMBEDDINGS.other_networks),
    output:
        tables("reber_plain", scope="robustness"),
    resources:
        mem_mb=600,
        runtime=15,
    shell:
        STEP


rule embedding_findings:
    input:
        step(
            "papers.cleeremans1997.asymmetry.embedding_findings",
            data("embedding_sets", "reber_sets", scope="robustness"),
            study=CD,
            mastery=REBER.mastery,
        ),
    output:
        tables("embedding_findings", scope="robustness"),
    localrule: True
    shell:
        STEP


def network_page(name, inputs, check, **settings):
    settings |= {"check": check.model_dump(mode="json"), "scoring": STUDIES[CD].scoring.model_dump(mode="json")}
    own = tables(*inputs, scope="robustness")
    return notebook(
        f"robustness_{name}", f"robustness/{name}.md", own, scope="robustness", settings=settings, section="Robustness"
    )


rule regimen_page:
    input:
        network_page(
            "regimen",
            [*replicated("regimen_grid"), "regimen_hidden", "regimen_variants"],
            REGIMEN,
            network=study_settings(CD)["networks"]["settings"],
        ),
    output:
        executed("robustness_regimen"),
    localrule: True
    shell:
        STEP


rule embeddings_page:
    input:
        network_page(
            "embeddings",
            [
                *(f"embedding_{name}" for name in ("scores", "degrees", "participants", "findings")),
                *(*REBER_CASES, "reber_plain"),
            ],
            EMBEDDINGS,
            loop=STUDIES[CD].material.loop,
        ),
    output:
        executed("robustness_embeddings"),
    localrule: True
    shell:
        STEP
