# Rebuilds the papers, or the `study` of your own config. Rules only say what depends on what.

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/forecast.smk"
include: "workflow/rules/pipeline.smk"


if not CONFIG.study:

    include: "workflow/rules/people.smk"
    include: "workflow/rules/papers.smk"
    include: "workflow/rules/rivals.smk"
    include: "workflow/rules/ledger.smk"
    include: "workflow/rules/recovery.smk"


include: "workflow/rules/power.smk"
include: "workflow/rules/site.smk"


rule all:
    default_target: True
    input:
        "results/site/index.html",
        figures_to_report,
        page_files(SITE_PAGES),
