# The ledger, the pages that sum it up, and the key results with which `seqknow verify` compares a rebuild.

from seqknow.jobs import reference
from seqknow.jobs.origins import origins

CLAIM_MODULES = [module for paper in PAPERS for module in all_claims(paper)]
LEDGER_NOTES = [path for paper in PAPERS for path in files_of(paper, "ledger.yaml", "reasons.yaml")]
CLAIMS = data("claims", "claim_sources", "variant_verdicts", "rival_scores", scope="papers")


rule verdicts:
    input:
        step(
            [
                *data("published", "variant_verdicts", scope="papers"),
                *data("audit", scope="robustness"),
                *of_each_paper("findings"),
                *FINDINGS,
            ],
            files=[*LEDGER_NOTES, *map(module_path, imported(CLAIM_MODULES))],  # the notes quote the docstrings
            imports=imported(CLAIM_MODULES),
        ),
    output:
        "results/ledger.csv",
        tables("claims", "claim_sources", scope="papers"),
    log:
        "results/logs/verdicts.log",
    localrule: True
    params:
        function="papers.ledger.build_ledger",
        notes=in_folder(LEDGER_NOTES),
        modules=CLAIM_MODULES,
        criteria={paper: STUDIES[paper].criteria for paper in PAPERS},
        variant_titles={paper: STUDIES[paper].variant_titles for paper in PAPERS},
        with_data=[paper for paper in PAPERS if not STUDIES[paper].is_simulated],
    shell:
        RUN


LEDGER_SETTINGS = {
    "replications": CONFIG.replications,
    "papers": {paper: study_settings(paper) for paper in PAPERS},
    "rivals": {paper: STUDIES[paper].rival_titles for paper in PAPERS},
}
HEADLINES = data("regimen_summary", "habits_summary", "habits_predictors", scope="robustness")
HEADLINES += data("network_scores", scope="cleeremans1997")
add_page("index", ["index.md"], [*CLAIMS, *HEADLINES, *PEOPLE_ANSWERS], scope="papers", settings=LEDGER_SETTINGS)


def ledger_settings(_):
    """The ledger links each row to the stages that wrote the tables from which its findings come."""
    paths = [path for findings in FINDINGS for path in PLANNER.maker(findings).call.inputs]
    return LEDGER_SETTINGS | {"origins": {Path(path).stem: origins(path, PLANNER, STUDIES) for path in paths}}


add_page("ledger", ["ledger.md"], CLAIMS, scope="papers", settings=ledger_settings, files=["results/ledger.csv"])


def participant_settings(_):
    """What `make calibrate` found is on record in each paper's folder, beside the values that are in force."""
    records = {paper: path.read_text("utf-8") for paper in PAPERS for path in files_of(paper, "calibration.csv")}
    return LEDGER_SETTINGS | {"records": records}


add_page("participants", ["participants.md"], CLAIMS, scope="papers", settings=participant_settings, section="Methods")


rule reference:
    input:
        step(reference.TABLES),
    output:
        "results/reference.json",
    log:
        "results/logs/reference.log",
    localrule: True
    params:
        function="jobs.reference.write_reference",
        config=reference.config_digests(CONFIG),
    shell:
        RUN
