# The report on one study. Its rules call the shared stages, and note what the data do not allow where those stop.

from functools import partial

STUDY = CONFIG.study
study_step = partial(step, study="study")
study_data, study_tables = partial(data, scope="study"), partial(tables, scope="study")
FLAGGED = study_data("flagged")

# The outputs of each part. The page reads those that the config asks for, so it cannot link to an older table.
PARTS = {
    "sample": study_tables("sample", "symbols", "stimuli"),
    "curves": study_tables("curves", "curve_cells") + study_data("curve_samples"),
    "anovas": study_tables("samples", "univariate", "multivariate", "contrasts", "cell_means"),
    "accuracy": study_tables("generation_accuracy"),
    "comparison": study_tables("comparison"),
    "hmms": study_tables("distances", "models", "baseline"),
    "bootstrap": study_tables("resamples", "distance_intervals"),
    "ngrams": study_tables("ngrams", "correlations"),
    "networks": study_tables("explained", "explained_by_person") + study_data("predictions"),
}
PARTS = {part: outputs + study_data(f"{part}_left_out") for part, outputs in PARTS.items()}
NEEDS = {
    "anovas": [STUDY.anovas],
    "accuracy": [STUDY.generation],
    "comparison": [STUDY.generation],
    "hmms": [STUDY.generation, STUDY.material],
    "bootstrap": [STUDY.generation, STUDY.material, STUDY.bootstrap.resamples],
    "ngrams": [STUDY.generation, STUDY.material, STUDY.ngrams],
    "networks": [STUDY.networks],
}
ASKED = [path for part, outputs in PARTS.items() if all(NEEDS.get(part, ())) for path in outputs]
TRIAL_TABLE = "results/tables/study_trial_table.csv"


ruleorder: study_curves > curves
ruleorder: study_anovas > anova
ruleorder: study_hmms > hmm_fits > guessing > distances
ruleorder: study_ngrams > correlations


rule study_sample:
    input:
        study_step("study.parts.sample.describe_sample", FLAGGED, config=STUDY),
    output:
        PARTS["sample"],
    priority: 10  # it finds the config's mistakes, before any long job
    resources:
        mem_mb=1000,
        runtime=5,
    shell:
        STEP


rule study_curves:
    input:
        study_step("study.parts.curves.possible_curves", FLAGGED),
    output:
        PARTS["curves"],
    shell:
        STEP


rule study_anovas:
    input:
        study_step("study.parts.anovas.possible_anovas", FLAGGED),
    output:
        PARTS["anovas"],
    shell:
        STEP


rule study_accuracy:
    input:
        study_step("study.parts.generation.score_generation", FLAGGED),
    output:
        PARTS["accuracy"],
    shell:
        STEP


rule study_comparison:
    input:
        study_step("study.parts.generation.compare_models", FLAGGED),
    output:
        PARTS["comparison"],
    resources:
        mem_mb=1000,
        runtime=20,
    shell:
        STEP


rule study_hmms:
    input:
        study_step("study.parts.hmms.possible_hmms", FLAGGED),
    output:
        PARTS["hmms"],
    priority: 2
    resources:
        mem_mb=1000,
        runtime=60,
    shell:
        STEP


rule study_bootstrap:
    input:
        study_step("study.parts.hmms.bootstrap_distances", study_data("flagged", "distances")),
    output:
        PARTS["bootstrap"],
    threads: 8
    resources:
        mem_mb=1000,
        runtime=60,
    shell:
        STEP


rule study_ngrams:
    input:
        study_step("study.parts.ngrams.possible_correlations", study_data("flagged", "models")),
    output:
        PARTS["ngrams"],
    shell:
        STEP


rule study_networks:
    input:
        study_step("study.parts.networks.explain_rt", FLAGGED),
    output:
        PARTS["networks"],
    resources:
        mem_mb=1500,
        runtime=10,
    shell:
        STEP


rule study_trial_table:
    input:
        study_step(
            "study.parts.trial_table.trial_table", FLAGGED + (study_data("predictions") if STUDY.networks else [])
        ),
    output:
        TRIAL_TABLE,
    resources:
        mem_mb=1500,
        runtime=10,
    shell:
        STEP


rule study_report:
    input:
        notebook(
            "index",
            "study/report.md",
            [*study_tables("exclusions"), *ASKED, TRIAL_TABLE],
            scope="study",
            settings=study_settings("study"),
        ),
    output:
        executed("index"),
    shell:
        STEP
