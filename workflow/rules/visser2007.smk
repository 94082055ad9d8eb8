# Visser, Raijmakers & Molenaar (2007): its own analyses, its replications, its findings and its page.

VISSER = "visser2007"
# The tables from which the findings are drawn, and which each replication therefore keeps.
VISSER_RESULTS = [
    *("exclusions", "curves", "curve_cells", "predictions", "multivariate", "univariate"),
    *("distances", "blocks", "trends", "baseline", "interview", "ngrams", "correlations", "table1", "growth"),
]
VISSER_KEPT = [*VISSER_RESULTS, "slow_blocks"]


def visser_step(function, *names, **arguments):
    return step(f"papers.visser2007.{function}", data(*names, scope=VISSER), study=VISSER, **arguments)


rule visser_screening:
    input:
        visser_step("screening.screen_trials", "flagged"),
    output:
        tables("slow_blocks", "switching", "predictions", scope=VISSER),
    localrule: True
    shell:
        STEP


rule visser_blocks:
    input:
        visser_step("blocks.relate_blocks", "curves", "distances", "models"),
    output:
        tables("blocks", "trends", scope=VISSER),
    localrule: True
    shell:
        STEP


rule visser_ngrams:
    input:
        visser_step("ngrams.compare_sessions", "ngrams", "correlations"),
    output:
        tables("table1", "growth", scope=VISSER),
    localrule: True
    shell:
        STEP


rule visser_interview:
    input:
        visser_step("interview.fit_interview"),
    output:
        tables("reports", "interview", scope=VISSER),
    localrule: True
    shell:
        STEP


rule visser_findings:
    input:
        visser_step("findings.stages.find", *VISSER_RESULTS),
    output:
        tables("findings", scope=VISSER),
    localrule: True
    shell:
        STEP


rule visser_replicate:
    input:
        visser_step("replicate.replicate", seeds=replication_seeds(VISSER), drop_planted=bool(STUDIES[VISSER].data)),
    output:
        batch_files(*VISSER_KEPT, scope=VISSER),
    resources:
        mem_mb=600,
        runtime=10 + CONFIG.batch_size // 10,
    shell:
        STEP


rule visser_gather:
    input:
        gathered(VISSER, VISSER_KEPT),
    output:
        tables(*replicated(*VISSER_KEPT), scope=VISSER),
    localrule: True
    shell:
        STEP


rule visser_replicated_findings:
    input:
        visser_step("findings.stages.find_replicated", *replicated(*VISSER_RESULTS)),
    output:
        tables("replicated_findings", scope=VISSER),
    localrule: True
    shell:
        STEP


VISSER_FIGURES = figure_files(*(f"{VISSER}_{name}" for name in [*(f"fig{n}" for n in range(1, 7)), "predictions"]))


rule visser_page:
    input:
        notebook(
            VISSER,
            "visser2007/paper.md",
            [*tables(*VISSER_KEPT, "switching", "samples", "models", "reports", "findings", scope=VISSER), *PUBLISHED],
            scope=VISSER,
            settings=study_settings(VISSER),
            figures=VISSER_FIGURES,
        ),
    output:
        executed(VISSER),
        VISSER_FIGURES,
    localrule: True
    shell:
        STEP
