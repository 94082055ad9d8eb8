# Each paper's study under its rival participants and its interventions, and the calibration of the participants.

from seqknow.papers.rival_names import OURS

# A batch runs every variant on each of its seeds, so it has fewer seeds than one of ours.
VARIANT_REPLICATIONS = in_batches(min(CONFIG.replications, CONFIG.rival_replications), max(CONFIG.batch_size // 2, 1))


def variants_of(paper):
    """For each rival and each intervention, the sections that it changes and the tables that it keeps."""
    study = STUDIES[paper]
    kept = {table: rows for table, rows in kept_rows(paper).items() if table in claim_tables(paper)}
    variants = {}
    for name in study.rival_titles:
        variants[name] = {"sections": {"participants": study.with_rival(name).participants}, "kept": kept}
    for name, intervention in study.interventions.items():
        changed = study.changed(intervention.changes)
        variants[name] = {
            "sections": {section: getattr(changed, section) for section in intervention.changes},
            "kept": {table: kept.get(table, "") for table in intervention.tables},
        }
    return variants


def variant_files(paper, batches):
    return batch_files(*claim_tables(paper), scope=paper, batches=[f"variants_{batch}" for batch in batches])


for paper in PAPERS:

    rule:
        name:
            f"{paper}_variants"
        input:
            step(study=paper, shown=[f"{paper}.rivals", f"{paper}.interventions"]),
        output:
            variant_files(paper, ["{batch}"]),
        log:
            f"results/logs/{paper}_variants_{{batch}}.log",
        resources:
            mem_mb=600,
            runtime=10 + CONFIG.batch_size // 5,
        params:
            function="papers.variants.replicate_variants",
            pipeline=checked(pipeline_of, STUDIES[paper].replicated(), claim_tables(paper)),
            variants=variants_of(paper),
            seeds=replication_seeds(paper, VARIANT_REPLICATIONS),
            from_stimuli=STUDIES[paper].from_stimuli,
        shell:
            RUN


rule variant_findings:
    input:
        claims_step(lambda wildcards: variant_files(wildcards.study, VARIANT_REPLICATIONS)),
    output:
        tables("variant_findings"),
    log:
        "results/logs/{study}_variant_findings.log",
    localrule: True
    params:
        function="papers.claims.find_in_variants",
        modules=lambda wildcards: study_claims(wildcards.study),
        sections=lambda wildcards: claim_sections(wildcards.study, study_claims(wildcards.study)),
        kept=lambda wildcards: {name: list(one["kept"]) for name, one in variants_of(wildcards.study).items()},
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
