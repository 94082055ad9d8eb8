# The sites, and the named targets that stop at part of the work.

TITLE = CONFIG.study.title if CONFIG.study else "seqknow"
# The front page comes first. A page named full_... belongs to a target of its own.
SITE_PAGES = sorted((page for page in PAGES if not page.startswith("full_")), key=lambda page: page != "index")


rule site:
    input:
        site(TITLE, SITE_PAGES),
    output:
        "results/site/index.html",
    localrule: True
    shell:
        STEP


PARTS = {} if CONFIG.study else {paper: [paper] for paper in PAPERS} | {"ledger": ["index", "ledger", *PAPERS]}

for part, pages in PARTS.items():

    rule:
        name:
            f"{part}_site"
        input:
            site(TITLE, pages),
        output:
            f"results/sites/{part}/index.html",
        localrule: True
        shell:
            STEP

    rule:
        name:
            part
        input:
            f"results/sites/{part}/index.html",
            page_files(pages),


rule pdf_page:
    input:
        step(
            "steps.pdf.pdf",
            lambda wildcards: page_files([wildcards.page]),
            files=SITE_FILES,
        ),
    output:
        "results/pdf/{page}.pdf",
    localrule: True
    shell:
        STEP


rule pdf:
    input:
        expand("results/pdf/{page}.pdf", page=["index"] if CONFIG.study else PAPERS),


if not CONFIG.study:

    rule papers:
        input:
            [getattr(rules, paper).input for paper in PAPERS],
