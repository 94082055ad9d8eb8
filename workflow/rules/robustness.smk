# Do the printed numbers agree, and can the papers' measures and tests be trusted?

ROBUSTNESS = "robustness"


rule robustness_audit:
    input:
        step("papers.robustness.audit.audit", data("published", "published_table1", scope="papers"), study="visser2007"),
    output:
        tables("audit", "hypotheses", scope=ROBUSTNESS),
    shell:
        STEP
