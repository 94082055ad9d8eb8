# Each paper's study under its rival participants and its interventions, and the calibration of the participants.

from functools import partial

from seqknow.papers.rival_names import NON_LEARNER, OURS


def variant_rows(paper, variant):
    """The tables that a variant's replications keep, each with a query for its rows."""
    study = STUDIES[paper]
    names = study.interventions[variant].tables if variant in study.interventions else claim_tables(paper)
    if variant == NON_LEARNER:
        names = [*names, *shared_with_null_studies(paper)]
    return {table: study.replicated_rows.get(table, "") for table in names}


def judged_tables(paper, variant):
    """Those of its tables that the claims read."""
    return [table for table in variant_rows(paper, variant) if table in claim_tables(paper)]


def variant_pipeline(paper, variant, wildcards):
    return checked(pipeline_of, STUDIES[paper].variant(variant), variant_rows(paper, variant))


def taken_from_ours(paper, variant, wildcards):
    """An intervention may change the stimuli, so only a rival takes what follows from them alone."""
    if variant in STUDIES[paper].interventions:
        return []
    batches = batches_with(VARIANT_REPLICATIONS[wildcards.batch], REPLICATIONS)
    return batch_files(*STUDIES[paper].from_stimuli, scope=paper, batches=batches)


def files_of_variants(wildcards):
    paper = wildcards.study
    files = []
    for variant in STUDIES[paper].variant_titles:
        files += variant_files(paper, variant, judged_tables(paper, variant), VARIANT_REPLICATIONS)
    return files


def tables_of_variants(wildcards):
    return {variant: judged_tables(wildcards.study, variant) for variant in STUDIES[wildcards.study].variant_titles}


for paper in PAPERS:
    for variant in STUDIES[paper].variant_titles:

        rule:
            name:
                f"{paper}_variant_{variant}"
            input:
                step(
                    partial(taken_from_ours, paper, variant),
                    study=paper,
                    shown=[f"{paper}.rivals", f"{paper}.interventions"],
                ),
            output:
                variant_files(paper, variant, variant_rows(paper, variant), ["{batch}"]),
            log:
                f"results/logs/{paper}_variant_{variant}_{{batch}}.log",
            resources:
                mem_mb=600,
                runtime=10 + CONFIG.batch_size // 5,
            params:
                function="papers.variants.replicate_variant",
                pipeline=partial(variant_pipeline, paper, variant),
                variant=variant,
                kept=variant_rows(paper, variant),
                seeds=replication_seeds(paper, VARIANT_REPLICATIONS),
            shell:
                RUN


TIME_OF["papers.variants.replicate_variant"] = replicating("rival_replications")


rule variant_findings:
    input:
        claims_step(files_of_variants),
    output:
        tables("variant_findings"),
    log:
        "results/logs/{study}_variant_findings.log",
    localrule: True
    params:
        function="papers.claims.find_in_variants",
        modules=lambda wildcards: study_claims(wildcards.study),
        sections=lambda wildcards: claim_sections(wildcards.study, study_claims(wildcards.study)),
        kept=tables_of_variants,
    shell:
        RUN


rule rival_verdicts:
    input:
        step([*data("published", scope="papers"), *of_each_paper("replicated_findings", "variant_findings")]),
    output:
        tables("variant_verdicts", "rival_scores", scope="papers"),
    log:
        "results/logs/rival_verdicts.log",
    localrule: True
    params:
        function="papers.rivals.judge_rivals",
        rivals={paper: list(STUDIES[paper].rival_titles) for paper in PAPERS},
    shell:
        RUN


# Calibration is no part of the default build.
def to_calibrate(wildcards):
    study = STUDIES[wildcards.study]
    return study.replicated() if wildcards.who == OURS else study.with_rival(wildcards.who)


rule calibration:
    input:
        step(
            data("published", scope="papers"),
            imports=lambda wildcards: [f"seqknow.papers.{wildcards.study}.calibration"],
        ),
    output:
        batch_files("calibration", batches=["calibration_{who}"]),
    log:
        "results/logs/{study}_calibration_{who}.log",
    resources:
        mem_mb=600,
        runtime=30,
    params:
        function="papers.calibration.stage.calibrate",
        paper=lambda wildcards: wildcards.study,
        who=lambda wildcards: wildcards.who,
        pipeline=lambda wildcards: pipeline_of(to_calibrate(wildcards), claim_tables(wildcards.study)),
        participants=lambda wildcards: to_calibrate(wildcards).participants,
        calibration=lambda wildcards: to_calibrate(wildcards).calibration,
    shell:
        RUN


def calibration_seconds(call):
    runs = call.arguments["calibration"].rounds * call.arguments["calibration"].runs
    return {f"{call.study}.calibration.runs": runs * cost.replication_seconds(STUDIES[call.study])}


TIME_OF["papers.calibration.stage.calibrate"] = calibration_seconds


def calibrations_of(wildcards):
    return batch_files(
        "calibration", batches=[f"calibration_{who}" for who in (OURS, *STUDIES[wildcards.study].rivals)]
    )


rule calibrations:
    input:
        step(calibrations_of),
    output:
        tables("calibration"),
    log:
        "results/logs/{study}_calibration.log",
    localrule: True
    params:
        function="study.replicate.gather",
        prefix="",
    shell:
        RUN


CALIBRATED = [f"results/tables/{paper}_calibration.csv" for paper in PAPERS if STUDIES[paper].calibration]
OTHER_TARGETS += CALIBRATED


rule calibrate:
    input:
        CALIBRATED,
