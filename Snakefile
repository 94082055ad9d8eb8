# Rebuilds the two papers, or the `study` of your own config. Rules only say what depends on what.

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/pipeline.smk"


if CONFIG.study:

    include: "workflow/rules/study.smk"

else:

    include: "workflow/rules/published.smk"
    include: "workflow/rules/calibration.smk"
    include: "workflow/rules/visser2007.smk"
    include: "workflow/rules/cleeremans1997.smk"
    include: "workflow/rules/ledger.smk"
    include: "workflow/rules/robustness.smk"
    include: "workflow/rules/network_robustness.smk"


include: "workflow/rules/power.smk"
include: "workflow/rules/about.smk"
include: "workflow/rules/sites.smk"


rule all:
    default_target: True
    input:
        "results/site/index.html",
        page_files(SITE_PAGES),
