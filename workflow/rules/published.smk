# The papers' printed numbers. No rule that simulates or analyses takes them as input.

PRINTED = {"values": "published.csv", "table1": "visser_table1.csv"}
PUBLISHED = tables("published", "published_table1", scope="papers")


rule published:
    input:
        step(
            "papers.published.published_tables",
            files=[sources.PACKAGE / "papers" / name for name in PRINTED.values()],
            **PRINTED,
        ),
    output:
        PUBLISHED,
    localrule: True
    shell:
        STEP
