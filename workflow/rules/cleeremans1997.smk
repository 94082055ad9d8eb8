# Cleeremans & Destrebecqz (1997): its networks, its replications and its page.

from seqknow.papers.cleeremans1997.needs import check_study as check_cleeremans

CD = "cleeremans1997"
CD_STATISTICS = ["univariate", "contrasts", "network_scores", "advantages", "final_advantages"]
checked(check_cleeremans, STUDIES[CD])


rule cleeremans1997_lengths:
    input:
        step("papers.cleeremans1997.schedule.embedding_lengths", study=CD),
    output:
        tables("lengths", scope=CD),
    localrule: True
    shell:
        STEP


rule cleeremans1997_networks:
    input:
        step("papers.cleeremans1997.networks.run_networks", data("flagged", scope=CD), study=CD),
    output:
        tables("network_curves", "network_scores", scope=CD),
    priority: 2
    resources:
        mem_mb=900,
        runtime=15,
    shell:
        STEP


rule cleeremans1997_comparison:
    input:
        step(
            "papers.cleeremans1997.comparison.compare",
            data("flagged", "curve_cells", "network_curves", scope=CD),
            study=CD,
        ),
    output:
        tables("advantages", "final_advantages", "participant_advantages", scope=CD),
    localrule: True
    shell:
        STEP


rule cleeremans1997_findings:
    input:
        step("papers.cleeremans1997.findings.run_findings", data(*CD_STATISTICS, scope=CD), study=CD),
    output:
        tables("findings", scope=CD),
    localrule: True
    shell:
        STEP


rule cleeremans1997_replicate:
    input:
        step("papers.cleeremans1997.replicate.replicate", study=CD, seeds=replication_seeds(CD)),
    output:
        batch_files(*CD_STATISTICS, scope=CD),
    resources:
        mem_mb=600,
        runtime=10 + CONFIG.batch_size // 10,
    shell:
        STEP


rule cleeremans1997_gather:
    input:
        gathered(CD, CD_STATISTICS),
    output:
        tables(*replicated(*CD_STATISTICS), scope=CD),
    localrule: True
    shell:
        STEP


rule cleeremans1997_replicated_findings:
    input:
        step(
            "papers.cleeremans1997.findings.replicated_findings",
            data(*replicated(*CD_STATISTICS), scope=CD),
            study=CD,
        ),
    output:
        tables("replicated_findings", scope=CD),
    localrule: True
    shell:
        STEP


CD_FIGURES = figure_files(*(f"{CD}_fig{number}" for number in range(1, 7)))
CD_SHOWN = [*CD_STATISTICS, "lengths", "exclusions", "samples", "participant_advantages", "findings"]


rule cleeremans1997_page:
    input:
        notebook(
            CD,
            f"{CD}/paper.md",
            [*tables(*CD_SHOWN, scope=CD), *PUBLISHED],
            scope=CD,
            settings=study_settings(CD),
            figures=CD_FIGURES,
        ),
    output:
        executed(CD),
        CD_FIGURES,
    localrule: True
    shell:
        STEP
