# The sites, and the named targets that stop at part of the work.

# A page whose name begins with this belongs to a target of its own, and not to the default build.
APART = "full_"
SITE_PAGES = sorted((page for page in PAGES if not page.startswith(APART)), key=lambda page: page != "index")
TITLE = CONFIG.study.title if CONFIG.study else "seqknow"


rule site:
    input:
        site("all", TITLE, SITE_PAGES),
    output:
        "results/site/index.html",
    shell:
        STEP


for paper in PAPERS if not CONFIG.study else ():

    rule:
        name:
            f"{paper}_site"
        input:
            site(paper, TITLE, [paper]),
        output:
            f"results/sites/{paper}/index.html",
        shell:
            STEP

    rule:
        name:
            paper
        input:
            f"results/sites/{paper}/index.html",
            lambda _, paper=paper: page_files([paper]),
