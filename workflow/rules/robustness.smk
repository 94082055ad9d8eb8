# Do the printed numbers agree, and can the papers' measures and tests be trusted?

ROBUSTNESS = "robustness"
DISTANCE_CHECK, NULL_CHECK = CONFIG.robustness.distance, CONFIG.robustness.false_positives
NULL_BATCHES = batches(NULL_CHECK.replications, NULL_CHECK.batch_size)


def robustness_page(name, inputs, figures=(), **settings):
    return notebook(
        f"robustness_{name}",
        f"robustness/{name}.md",
        inputs,
        scope=ROBUSTNESS,
        settings=settings,
        section="Robustness",
        figures=robustness_figures(name, *figures),
    )


def robustness_figures(page, *names):
    return figure_files(*(f"robustness_{page}_{name}" for name in names))


rule robustness_audit:
    input:
        step("papers.robustness.audit.audit", data("published", "published_table1", scope="papers"), study="visser2007"),
    output:
        tables("audit", "hypotheses", scope=ROBUSTNESS),
    localrule: True
    shell:
        STEP


rule robustness_known_truth:
    input:
        step(
            "papers.robustness.known_truth.fit_known",
            study="visser2007",
            check=DISTANCE_CHECK,
            seed=derive(CONFIG.seed, ROBUSTNESS, "distance"),
            job=lambda wildcards: int(wildcards.batch) - 1,
        ),
    output:
        batch_files("known_fits", scope=ROBUSTNESS),
    resources:
        mem_mb=600,
        runtime=15,
    shell:
        STEP


rule robustness_known_summary:
    input:
        step(
            "papers.robustness.known_truth.summarise_known",
            [batch_files("known_fits", scope=ROBUSTNESS, batch=job + 1)[0] for job in range(DISTANCE_CHECK.jobs)],
        ),
    output:
        tables("known_estimates", "known_summary", scope=ROBUSTNESS),
    localrule: True
    shell:
        STEP


rule robustness_predictors:
    input:
        step(
            "papers.robustness.transitions.compare_predictors",
            data(*replicated("correlations", "ngrams"), scope="visser2007"),
        ),
    output:
        tables("predictors", "contests", scope=ROBUSTNESS),
    localrule: True
    shell:
        STEP


rule robustness_null:
    input:
        step(
            "papers.robustness.false_positives.replicate_null",
            starts=NULL_CHECK.starts,
            seeds=lambda wildcards: {
                number: derive(CONFIG.seed, ROBUSTNESS, "null", wildcards.study, number)
                for number in NULL_BATCHES[wildcards.batch]
            },
        ),
    output:
        batch_files("null_tests"),
    resources:
        mem_mb=600,
        runtime=10 + NULL_CHECK.batch_size // 10,
    shell:
        STEP


rule robustness_null_rates:
    input:
        step(
            "papers.robustness.false_positives.count_rejections",
            [batch_files("null_tests", scope=paper, batch=batch)[0] for paper in PAPERS for batch in NULL_BATCHES],
        ),
    output:
        tables("null_rates", scope=ROBUSTNESS),
    localrule: True
    shell:
        STEP


rule robustness_audit_page:
    input:
        robustness_page("audit", [*tables("audit", "hypotheses", scope=ROBUSTNESS), *PUBLISHED]),
    output:
        executed("robustness_audit"),
    localrule: True
    shell:
        STEP


rule robustness_distance_page:
    input:
        robustness_page(
            "distance",
            [*tables("known_estimates", "known_summary", scope=ROBUSTNESS), *PUBLISHED],
            ["error", "guesses", "bic"],
            generation=CONFIG.visser2007.generation,
        ),
    output:
        executed("robustness_distance"),
        robustness_figures("distance", "error", "guesses", "bic"),
    localrule: True
    shell:
        STEP


rule robustness_transitions_page:
    input:
        robustness_page(
            "transitions",
            [
                *tables("predictors", "contests", scope=ROBUSTNESS),
                *data("replicated_ngrams", scope="visser2007"),
                *PUBLISHED,
            ],
            ["table1", "correlations"],
        ),
    output:
        executed("robustness_transitions"),
        robustness_figures("transitions", "table1", "correlations"),
    localrule: True
    shell:
        STEP


rule robustness_false_positives_page:
    input:
        robustness_page(
            "false_positives",
            tables("null_rates", scope=ROBUSTNESS),
            ["rejections"],
            check=NULL_CHECK,
            design=CONFIG.visser2007.design,
            starts=CONFIG.visser2007.generation.starts,
            practice={
                name: study.participants.model_dump(include={"practice_ms", "practice_trials"})
                for name, study in STUDIES.items()
            },
        ),
    output:
        executed("robustness_false_positives"),
        robustness_figures("false_positives", "rejections"),
    localrule: True
    shell:
        STEP
