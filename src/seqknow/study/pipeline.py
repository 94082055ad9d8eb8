"""The order of a study's stages, for running them in one process.

workflow/rules/pipeline.smk says the same to Snakemake, and tests/workflow/test_one_pipeline.py holds the two equal.
"""

from collections.abc import Iterable
from dataclasses import replace

from seqknow.analysis.anovas import settings as anovas
from seqknow.analysis.bootstrap import settings as bootstrap
from seqknow.analysis.comparison import settings as comparison
from seqknow.analysis.generation import settings as generation
from seqknow.analysis.generation_accuracy import settings as generation_accuracy
from seqknow.analysis.learners import settings as learners
from seqknow.analysis.mixed_models import settings as mixed_models
from seqknow.analysis.ngrams import settings as ngrams
from seqknow.analysis.scores import settings as scores
from seqknow.sources import parameters_of
from seqknow.study.config import Study
from seqknow.study.runner import Pipeline, Stage, stages_behind

SIMULATE = Stage("study.simulate.simulate", reads=[], writes=["trials"])
READ = Stage("study.load.load", reads=[], writes=["trials", "files", "subject_files"])
STAGES = [
    Stage("study.prepare.prepare", reads=["trials"], writes=["flagged", "exclusions"]),
    Stage(
        "analysis.sample.stage.describe_sample",
        reads=["flagged"],
        writes=["sample", "symbols", "stimuli", "sample_left_out"],
    ),
    Stage(
        "analysis.curves.stage.learning_curves",
        reads=["flagged"],
        writes=["curves", "curve_cells", "curve_samples", "curve_notes", "curves_left_out"],
        checked_by="check_curves",
    ),
    Stage(
        "analysis.anovas.stage.run_anovas",
        reads=["flagged"],
        writes=["samples", "univariate", "multivariate", "contrasts", "cell_means", "anova_notes", "anovas_left_out"],
        requires=anovas.REQUIRES,
        checked_by="check_anovas",
    ),
    Stage(
        "analysis.mixed_models.stage.fit_mixed_models",
        reads=["flagged"],
        writes=[*mixed_models.TABLES, "mixed_notes", "mixed_models_left_out"],
        requires=mixed_models.REQUIRES,
        checked_by="check_mixed_models",
    ),
    Stage(
        "analysis.scores.stage.score_people",
        reads=["flagged"],
        writes=[*scores.TABLES, "scores_by_person", "score_correlations", "score_notes", "scores_left_out"],
        requires=scores.REQUIRES,
        checked_by="check_scores",
    ),
    Stage(
        "analysis.generation_accuracy.stage.score_generation",
        reads=["flagged"],
        writes=["generation_accuracy", "accuracy_left_out"],
        requires=generation_accuracy.REQUIRES,
        checked_by="check_accuracy",
    ),
    Stage(
        "analysis.generation.stage.fit_generation",
        reads=["flagged"],
        writes=["fits", "models", "fits_left_out"],
        requires=generation.REQUIRES,
        checked_by="check_generation",
    ),
    Stage(
        "analysis.generation.stage.measure_distances",
        reads=["fits", "models"],
        writes=["distances"],
        requires=generation.REQUIRES,
    ),
    Stage(
        "analysis.generation.stage.fit_guessing",
        reads=["flagged"],
        writes=["baseline", "baseline_left_out"],
        requires=generation.REQUIRES,
    ),
    Stage(
        "analysis.bootstrap.stage.bootstrap_distances",
        reads=["flagged", "distances"],
        writes=["resamples", "distance_intervals", "bootstrap_left_out"],
        requires=bootstrap.REQUIRES,
        checked_by="check_bootstrap",
    ),
    Stage(
        "analysis.bootstrap.stage.judge_distances",
        reads=["distances", "distance_intervals", "baseline"],
        writes=["against_guessing"],
        requires=bootstrap.REQUIRES,
    ),
    Stage(
        "analysis.comparison.stage.compare_models",
        reads=["flagged"],
        writes=["comparison", "comparison_left_out"],
        requires=comparison.REQUIRES,
        checked_by="check_comparison",
    ),
    Stage(
        "analysis.ngrams.stage.correlate_ngrams",
        reads=["flagged", "models"],
        writes=["ngrams", "correlations", "ngrams_left_out"],
        requires=ngrams.REQUIRES,
        checked_by="check_ngrams",
    ),
    Stage(
        "analysis.learners.stage.run_contest",
        reads=["flagged"],
        writes=[
            "learner_gains",
            "learner_pairs",
            "learner_people",
            "learner_blocks",
            "learner_settings",
            "learner_fits",
            "learner_predictions",
            "learners_left_out",
        ],
        requires=learners.REQUIRES,
        checked_by="check_contest",
    ),
    Stage(
        "analysis.trial_table.stage.trial_table",
        reads=["flagged"],
        may_read=["learner_predictions"],
        writes=["trial_table"],
    ),
]


def stages_of(study: Study) -> list[Stage]:
    """The stages that the study's config switches on, in order. A paper's own come last."""
    stages = [READ if study.data else SIMULATE]
    for stage in [*STAGES, *study.own_stages]:
        if not study.lacks(stage.requires.sections):
            optional = [table for table in stage.may_read if table in tables_of(stages)]
            stages.append(replace(stage, reads=[*stage.reads, *optional], may_read=[]))
    return stages


def tables_of(stages: Iterable[Stage]) -> list[str]:
    return [table for stage in stages for table in stage.writes]


def pipeline_of(study: Study, wanted: Iterable[str] | None = None) -> Pipeline:
    """The study's stages with their settings: all of them, or only those behind the `wanted` tables."""
    stages = stages_of(study)
    if wanted is not None:
        stages = stages_behind(wanted, stages)
    sections: dict[str, object] = {}
    for stage in stages:
        sections |= sections_for(stage.function, study, stage.reads)
    return Pipeline(stages, sections)


def sections_for(function: str, study: Study, tables: Iterable[str] = ()) -> dict[str, object]:
    """The sections that a function's parameters name. A parameter that is named like one of `tables` is that table."""
    sections = study.sections
    return {name: sections[name] for name in parameters_of(function) if name in sections and name not in tables}


def switched_off(study: Study) -> list[tuple[Stage, str]]:
    """The shared stages that do not run, each with the first key of the config that it lacks."""
    lacking = [(stage, study.lacks(stage.requires.sections)) for stage in STAGES]
    return [(stage, key) for stage, key in lacking if key]
