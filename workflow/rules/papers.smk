# What every paper has: its published values, replications, findings and page. Then the checks of both.

from functools import cache

from seqknow.papers import folders
from seqknow.papers.folders import PAPERS, all_claims, files_of, modules_of, public_functions, study_claims
from seqknow.papers.null_studies.settings import FITTED
from seqknow.papers.rival_names import NON_LEARNER
from seqknow.sources import module_path

REPLICATIONS = in_batches(CONFIG.replications, CONFIG.batch_size)
RIVAL_REPLICATIONS = min(CONFIG.replications, CONFIG.rival_replications)
VARIANT_REPLICATIONS = in_batches(RIVAL_REPLICATIONS, 2 * CONFIG.batch_size)  # larger, as there are many variants
PRINTED_FILES = [path for paper in PAPERS for path in files_of(paper, "published*.csv")]
PUBLISHED = data(*dict.fromkeys(path.stem for path in PRINTED_FILES), scope="papers")


def of_each_paper(*names):
    return [path for paper in PAPERS for path in data(*names, scope=paper)]


FINDINGS = of_each_paper("replicated_findings")  # a paper's rules may add more


def in_folder(paths):
    return [path.relative_to(folders.FOLDER).as_posix() for path in paths]


def imported(modules):
    return [f"seqknow.{module}" for module in modules]


def replicated(*names):
    return [f"replicated_{name}" for name in names]


@cache
def claim_tables(paper):
    return folders.tables_read_by(public_functions(study_claims(paper)), STUDIES[paper])


def claim_sections(paper, modules):
    """The sections of the paper's config that the claims in these modules take."""
    sections = {}
    for function in public_functions(modules):
        sections |= sections_for(function, STUDIES[paper], claim_tables(paper))
    return sections


def kept_rows(paper):
    """The tables that the paper's replications keep, each with a query for its rows."""
    return dict.fromkeys(claim_tables(paper), "") | STUDIES[paper].replicated_rows


def batch_rows(paper):
    """Those, and the tables that the rivals take from our batches."""
    return dict.fromkeys(STUDIES[paper].from_stimuli, "") | kept_rows(paper)


def batches_with(numbers, batches):
    """The names of the batches that hold any of these replications."""
    return [name for name, held in batches.items() if held[0] <= numbers[-1] and numbers[0] <= held[-1]]


def variant_files(paper, variant, names, batches):
    return batch_files(*names, scope=paper, batches=[f"variant_{variant}_{batch}" for batch in batches])


def replication_seeds(paper, batches):
    return lambda wildcards: {number: seed_of(paper, number) for number in batches[wildcards.batch]}


def claims_step(inputs):
    return step(inputs, imports=lambda wildcards: imported(study_claims(wildcards.study)))


# No rule that simulates or analyses takes the published values as input.
rule published:
    input:
        step(files=PRINTED_FILES),
    output:
        tables(*dict.fromkeys(path.stem for path in PRINTED_FILES), scope="papers"),
    log:
        "results/logs/published.log",
    localrule: True
    params:
        function="papers.published.published_tables",
        files=in_folder(PRINTED_FILES),
    shell:
        RUN


rule findings:
    input:
        claims_step(lambda wildcards: data(*claim_tables(wildcards.study))),
    output:
        tables("findings"),
    log:
        "results/logs/{study}_findings.log",
    localrule: True
    params:
        function="papers.claims.find",
        modules=lambda wildcards: study_claims(wildcards.study),
        sections=lambda wildcards: claim_sections(wildcards.study, study_claims(wildcards.study)),
    shell:
        RUN


rule replicated_findings:
    input:
        claims_step(lambda wildcards: data(*replicated(*claim_tables(wildcards.study)))),
    output:
        tables("replicated_findings"),
    log:
        "results/logs/{study}_replicated_findings.log",
    localrule: True
    params:
        function="papers.claims.find_in_replications",
        modules=lambda wildcards: study_claims(wildcards.study),
        sections=lambda wildcards: claim_sections(wildcards.study, study_claims(wildcards.study)),
    shell:
        RUN


for paper in PAPERS:

    rule:
        name:
            f"{paper}_replicate"
        input:
            step(study=paper),
        output:
            batch_files(*batch_rows(paper), scope=paper),
        log:
            f"results/logs/{paper}_replicate_{{batch}}.log",
        resources:
            mem_mb=600,
            runtime=10 + CONFIG.batch_size // 10,
        params:
            function="study.replicate.replicate",
            pipeline=checked(pipeline_of, STUDIES[paper].replicated(), batch_rows(paper)),
            kept=batch_rows(paper),
            seeds=replication_seeds(paper, REPLICATIONS),
        shell:
            RUN

    rule:
        name:
            f"{paper}_gather"
        input:
            step(batch_files(*kept_rows(paper), scope=paper, batches=REPLICATIONS)),
        output:
            tables(*replicated(*kept_rows(paper)), scope=paper),
        log:
            f"results/logs/{paper}_gather.log",
        localrule: True
        params:
            function="study.replicate.gather",
        shell:
            RUN

    add_page(
        paper,
        [f"{paper}/paper.md"],
        [*study_tables(paper), *data("findings", scope=paper), *PUBLISHED],
        scope=paper,
        settings=study_settings(paper),
        section="The papers",
        figures=[f"{paper}_{name}" for name in folders.figures_of(paper)],
    )


# The checks of the printed numbers, for each paper that has a folder `audit`.
AUDITED = [paper for paper in PAPERS if modules_of(paper, "audit/stage.py")]


rule audit:
    input:
        step(PUBLISHED),
    output:
        data("audit", "hypotheses"),
    log:
        "results/logs/{study}_audit.log",
    localrule: True
    params:
        function=lambda wildcards: f"papers.{wildcards.study}.audit.stage.audit",
    shell:
        RUN


rule audits:
    input:
        step([path for paper in AUDITED for path in data("audit", "hypotheses", scope=paper)]),
    output:
        tables("audit", "hypotheses", scope="robustness"),
    log:
        "results/logs/audits.log",
    localrule: True
    params:
        function="study.replicate.gather",
        prefix="",
    shell:
        RUN


add_page(
    "robustness_audit",
    ["robustness/audit.md"],
    [*data("audit", "hypotheses", scope="robustness"), *PUBLISHED],
    scope="robustness",
    section="Robustness",
)

# A paper with stages of its own has a file of rules.
for paper in PAPERS:
    if (ROOT / "workflow" / "rules" / f"{paper}.smk").exists():

        include: f"{paper}.smk"


# The study of each paper that has a `null_tests.py`, on participants who learn nothing.
NULL_CHECK = CONFIG.robustness.false_positives
NULL_BATCHES = in_batches(NULL_CHECK.replications, NULL_CHECK.batch_size)
NULL_PAPERS = [paper for paper in PAPERS if modules_of(paper, "null_tests.py")]


def null_tables(paper):
    return folders.tables_read_by([f"papers.{paper}.null_tests.learning_tests"], STUDIES[paper])


def shared_with_null_studies(paper):
    """The tables that the rival who learns nothing keeps, so that its studies need not be run again here."""
    if paper not in NULL_PAPERS:
        return []
    fitted = [table for table in tables_of(stages_of(STUDIES[paper])) if table in FITTED]
    return [*null_tables(paper), *fitted]


def rivals_studies(wildcards):
    batches = batches_with(NULL_BATCHES[wildcards.batch], VARIANT_REPLICATIONS)
    return variant_files(wildcards.study, NON_LEARNER, shared_with_null_studies(wildcards.study), batches)


def null_pipeline(wildcards):
    study = STUDIES[wildcards.study].for_null_studies(NULL_CHECK.starts)
    return checked(pipeline_of, study, null_tables(wildcards.study))


def null_participants(wildcards):
    return STUDIES[wildcards.study].participants.model_copy(update={"practice_ms": NULL_CHECK.practice_ms})


def null_seeds(wildcards):
    return replication_seeds(wildcards.study, NULL_BATCHES)(wildcards)


rule null_studies:
    input:
        step(
            rivals_studies,
            shown=["robustness.false_positives"],
            imports=lambda wildcards: [f"seqknow.papers.{wildcards.study}.null_tests"],
        ),
    output:
        batch_files("null_tests"),
    log:
        "results/logs/{study}_null_studies_{batch}.log",
    resources:
        mem_mb=600,
        runtime=10 + NULL_CHECK.batch_size // 10,
    params:
        function="papers.null_studies.stage.replicate_null",
        paper=lambda wildcards: wildcards.study,
        pipeline=null_pipeline,
        participants=null_participants,
        wanted=lambda wildcards: null_tables(wildcards.study),
        seeds=null_seeds,
    shell:
        RUN


TIME_OF["papers.null_studies.stage.replicate_null"] = replicating(
    "robustness.false_positives.replications", NULL_CHECK.starts
)


rule null_rates:
    input:
        step([path for paper in NULL_PAPERS for path in batch_files("null_tests", scope=paper, batches=NULL_BATCHES)]),
    output:
        tables("null_rates", "null_verdicts", scope="robustness"),
    log:
        "results/logs/null_rates.log",
    localrule: True
    params:
        function="papers.null_studies.rates.count_rejections",
    shell:
        RUN


add_page(
    "robustness_false_positives",
    ["robustness/false_positives.md"],
    data("null_rates", "null_verdicts", scope="robustness"),
    scope="robustness",
    settings={
        "check": NULL_CHECK,
        "from_rival": min(NULL_CHECK.replications, RIVAL_REPLICATIONS),
        "papers": {paper: study_settings(paper) for paper in NULL_PAPERS},
    },
    section="Robustness",
)
