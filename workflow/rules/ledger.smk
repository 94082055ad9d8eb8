# The ledger, and the pages that sum it up.

LEDGER_NOTES = [f"{paper}/ledger.yaml" for paper in PAPERS]
CLAIMS = tables("claims", scope="papers")
LEDGER_PAGE = {"scope": "papers", "settings": {"replications": CONFIG.replications}}


rule verdicts:
    input:
        step(
            "papers.ledger.build_ledger",
            [
                *data("published", scope="papers"),
                *data("audit", "embedding_findings", scope="robustness"),
                *(path for paper in PAPERS for path in data("replicated_findings", scope=paper)),
            ],
            files=[sources.PACKAGE / "papers" / name for name in LEDGER_NOTES],
            notes=LEDGER_NOTES,
        ),
    output:
        "results/ledger.csv",
        CLAIMS,
    localrule: True
    shell:
        STEP


rule index_page:
    input:
        notebook("index", "index.md", CLAIMS, **LEDGER_PAGE),
    output:
        executed("index"),
    localrule: True
    shell:
        STEP


rule ledger_page:
    input:
        notebook("ledger", "ledger.md", [*CLAIMS, "results/ledger.csv"], **LEDGER_PAGE),
    output:
        executed("ledger"),
    localrule: True
    shell:
        STEP
