# The stages that every study shares, from its trials to its statistics.

from seqknow.trials.settings import paths as data_files


rule simulate:
    input:
        step("study.simulate.simulate"),
    output:
        data("trials"),
    wildcard_constraints:
        study="|".join(name for name, study in STUDIES.items() if not study.data) or "none",
    shell:
        STEP


rule read:
    input:
        step(
            "study.load.load",
            folder=DATA_FOLDER,
            files=lambda wildcards: checked(data_files, STUDIES[wildcards.study].data, DATA_FOLDER),
        ),
    output:
        data("trials"),
    wildcard_constraints:
        study="|".join(name for name, study in STUDIES.items() if study.data) or "none",
    shell:
        STEP


rule exclude:
    input:
        step("study.prepare.prepare", data("trials")),
    output:
        data("flagged"),
        tables("exclusions"),
    shell:
        STEP


rule curves:
    input:
        step("study.curves.learning_curves", data("flagged")),
    output:
        tables("curves", "curve_cells"),
    shell:
        STEP


rule anova:
    input:
        step("study.anovas.run_anovas", data("flagged")),
    output:
        tables("samples", "univariate", "multivariate", "contrasts"),
    shell:
        STEP


rule hmm_fits:
    input:
        step("study.fits.fit_generation", data("flagged")),
    output:
        data("fits"),
        tables("models"),
    priority: 2
    shell:
        STEP


rule guessing:
    input:
        step("study.fits.fit_guessing", data("flagged")),
    output:
        tables("baseline"),
    shell:
        STEP


rule distances:
    input:
        step("study.distances.measure_distances", data("fits", "models")),
    output:
        tables("distances"),
    shell:
        STEP


rule correlations:
    input:
        step("study.correlations.correlate_ngrams", data("flagged", "models")),
    output:
        tables("ngrams", "correlations"),
    shell:
        STEP
