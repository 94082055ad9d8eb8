# The stages that every study shares, a paper or your own. src/seqknow/study/pipeline.py lists them in the same order.

from seqknow.study.pipeline import switched_off
from seqknow.trials.settings import paths as data_files

CHECKED = data("check_left_out")  # no analysis starts until the config has been checked against the trials


rule simulate:
    input:
        step(),
    output:
        data("trials"),
    log:
        "results/logs/{study}_simulate.log",
    wildcard_constraints:
        study="|".join(name for name, study in STUDIES.items() if not study.data) or "none",
    params:
        function="study.simulate.simulate",
    shell:
        RUN


def files_to_read(wildcards):
    return checked(data_files, STUDIES[wildcards.study].data, DATA_FOLDERS[wildcards.study])


rule read:
    input:
        step(files=files_to_read),
    output:
        data("trials"),
        tables("files", "subject_files"),
    log:
        "results/logs/{study}_read.log",
    wildcard_constraints:
        study="|".join(name for name, study in STUDIES.items() if study.data) or "none",
    params:
        function="study.load.load",
        folder=lambda wildcards: DATA_FOLDERS[wildcards.study],
        # For the job's key alone: the name of a file's folder can give its subject or its group.
        paths=lambda wildcards: [path.as_posix() for path in files_to_read(wildcards)],
    shell:
        RUN


rule exclude:
    input:
        step(data("trials")),
    output:
        data("flagged"),
        tables("exclusions"),
    log:
        "results/logs/{study}_exclude.log",
    params:
        function="study.prepare.prepare",
    shell:
        RUN


def check_inputs(wildcards):
    return data("flagged", "subject_files") if STUDIES[wildcards.study].data else data("flagged")


rule check:
    input:
        step(check_inputs),
    output:
        CHECKED,
        data("remarks"),
    log:
        "results/logs/{study}_check.log",
    priority: 10
    resources:
        mem_mb=2000,
        runtime=5,
    params:
        function="study.check.check_study",
        pipeline=lambda wildcards: pipeline_of(STUDIES[wildcards.study]),
        switched_off=lambda wildcards: switched_off(STUDIES[wildcards.study]),
    shell:
        RUN


rule sample:
    input:
        step(data("flagged"), after=CHECKED),
    output:
        tables("sample", "symbols", "stimuli"),
        data("sample_left_out"),
    log:
        "results/logs/{study}_sample.log",
    resources:
        mem_mb=2000,
        runtime=5,
    params:
        function="analysis.sample.stage.describe_sample",
    shell:
        RUN


rule curves:
    input:
        step(data("flagged"), after=CHECKED),
    output:
        tables("curves", "curve_cells"),
        data("curve_samples", "curve_notes", "curves_left_out"),
    log:
        "results/logs/{study}_curves.log",
    params:
        function="analysis.curves.stage.learning_curves",
    shell:
        RUN


rule anovas:
    input:
        step(data("flagged"), after=CHECKED),
    output:
        tables("samples", "univariate", "multivariate", "contrasts", "cell_means"),
        data("anova_notes", "anovas_left_out"),
    log:
        "results/logs/{study}_anovas.log",
    params:
        function="analysis.anovas.stage.run_anovas",
    shell:
        RUN


rule mixed_models:
    input:
        step(data("flagged"), after=CHECKED),
    output:
        tables("mixed_fits", "mixed_tests", "mixed_fixed", "mixed_random", "mixed_means", "mixed_contrasts"),
        data("mixed_notes", "mixed_models_left_out"),
    log:
        "results/logs/{study}_mixed_models.log",
    params:
        function="analysis.mixed_models.stage.fit_mixed_models",
    shell:
        RUN


rule scores:
    input:
        step(data("flagged"), after=CHECKED),
    output:
        tables("scores", "scores_by_person", "score_tests", "score_comparisons"),
        tables("score_reliability", "score_retest", "score_correlations"),
        data("score_notes", "scores_left_out"),
    log:
        "results/logs/{study}_scores.log",
    params:
        function="analysis.scores.stage.score_people",
    shell:
        RUN


rule generation_accuracy:
    input:
        step(data("flagged"), after=CHECKED),
    output:
        tables("generation_accuracy"),
        data("accuracy_left_out"),
    log:
        "results/logs/{study}_generation_accuracy.log",
    params:
        function="analysis.generation_accuracy.stage.score_generation",
    shell:
        RUN


rule hmm_fits:
    input:
        step(data("flagged"), after=CHECKED),
    output:
        tables("models"),
        data("fits", "fits_left_out"),
    log:
        "results/logs/{study}_hmm_fits.log",
    priority: 2
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        function="analysis.generation.stage.fit_generation",
    shell:
        RUN


rule distances:
    input:
        step(data("fits", "models")),
    output:
        tables("distances"),
    log:
        "results/logs/{study}_distances.log",
    params:
        function="analysis.generation.stage.measure_distances",
    shell:
        RUN


rule guessing:
    input:
        step(data("flagged"), after=CHECKED),
    output:
        tables("baseline"),
        data("baseline_left_out"),
    log:
        "results/logs/{study}_guessing.log",
    priority: 1
    # A paper's fits to guessing are over too soon to be worth waiting for several cores.
    threads: lambda wildcards: 8 if wildcards.study == "study" else 1
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        function="analysis.generation.stage.fit_guessing",
    shell:
        RUN


rule bootstrap:
    input:
        step(data("flagged", "distances")),
    output:
        tables("resamples", "distance_intervals"),
        data("bootstrap_left_out"),
    log:
        "results/logs/{study}_bootstrap.log",
    threads: 8
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        function="analysis.bootstrap.stage.bootstrap_distances",
    shell:
        RUN


rule against_guessing:
    input:
        step(data("distances", "distance_intervals", "baseline")),
    output:
        tables("against_guessing"),
    log:
        "results/logs/{study}_against_guessing.log",
    # A paper's fits to guessing are over too soon to be worth waiting for several cores.
    threads: lambda wildcards: 8 if wildcards.study == "study" else 1
    params:
        function="analysis.bootstrap.stage.judge_distances",
    shell:
        RUN


rule comparison:
    input:
        step(data("flagged"), after=CHECKED),
    output:
        tables("comparison"),
        data("comparison_left_out"),
    log:
        "results/logs/{study}_comparison.log",
    resources:
        mem_mb=2000,
        runtime=20,
    params:
        function="analysis.comparison.stage.compare_models",
    shell:
        RUN


rule ngrams:
    input:
        step(data("flagged", "models"), after=CHECKED),
    output:
        tables("ngrams", "correlations"),
        data("ngrams_left_out"),
    log:
        "results/logs/{study}_ngrams.log",
    params:
        function="analysis.ngrams.stage.correlate_ngrams",
    shell:
        RUN


rule learners:
    input:
        step(data("flagged"), after=CHECKED),
    output:
        tables("learner_gains", "learner_pairs", "learner_people", "learner_blocks", "learner_settings", "learner_fits"),
        data("learner_predictions", "learners_left_out"),
    log:
        "results/logs/{study}_learners.log",
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        function="analysis.learners.stage.run_contest",
    shell:
        RUN


def trial_table_inputs(wildcards):
    has_contest = "learner_predictions" in tables_of(stages_of(STUDIES[wildcards.study]))
    return data("flagged", "learner_predictions") if has_contest else data("flagged")


rule trial_table:
    input:
        step(trial_table_inputs, after=CHECKED),
    output:
        "results/tables/{study}_trial_table.csv",
    log:
        "results/logs/{study}_trial_table.log",
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        function="analysis.trial_table.stage.trial_table",
    shell:
        RUN


# Every study has the same report, with a section for each file of notebooks/study. Your own study's is its front page.
for study in CONFIG.studies:
    add_page(
        "index" if CONFIG.study else f"report_{study}",
        sorted(f"study/{path.name}" for path in (ROOT / "notebooks" / "study").glob("[!.]*.md")),
        [*study_tables(study), *data("check_left_out", "remarks", scope=study)],
        scope=study,
        settings=study_settings(study),
        section=None if CONFIG.study else "Standard reports",
        files=[f"results/tables/{study}_trial_table.csv"],
    )
