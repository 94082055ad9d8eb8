# Power, for each study that has a design: a small grid in the default build, and a full one as the target `power`.

from seqknow.study.power import variants
from seqknow.study.power.settings import PowerSettings

POWER = {name: study.power or PowerSettings() for name, study in STUDIES.items() if study.design}
FULL = "-full"  # after the study's name, in the scope of the full grid's tables


def power_grid(wildcards):
    return POWER[wildcards.study].full if wildcards.grid else POWER[wildcards.study].grid


def power_plan(study):
    return checked(variants.settled, POWER[study], STUDIES[study].material, STUDIES[study].design)


def power_work(study, grid):
    return checked(variants.work, power_plan(study), grid, STUDIES[study].design, STUDIES[study].generation)


def power_batches(wildcards):
    return batches(power_grid(wildcards).replications, power_grid(wildcards).batch_size)


def power_minutes(wildcards):
    """Five times what a batch was measured to take, and time to compile."""
    work = power_work(wildcards.study, power_grid(wildcards))
    per_trial = 1e-6 if STUDIES[wildcards.study].participants.learner in ("lag_buffer", "none") else 1e-5
    return 10 + round(5 * power_grid(wildcards).batch_size * (per_trial * work.trials + 2e-5 * work.starts) / 60)


rule power_batch:
    input:
        step(
            "study.power.replicate.replicate",
            plan=lambda wildcards: power_plan(wildcards.study),
            fitting=lambda wildcards: variants.fitting(
                STUDIES[wildcards.study].generation, power_grid(wildcards).starts
            ),
            sizes=lambda wildcards: power_grid(wildcards).sizes,
            lengths=lambda wildcards: power_grid(wildcards).blocks or [STUDIES[wildcards.study].design.blocks],
            effects=lambda wildcards: power_grid(wildcards).effects,
            replications=lambda wildcards: list(power_batches(wildcards)[wildcards.batch]),
        ),
    output:
        batch_files("power_tests", scope="{study}{grid}"),
    wildcard_constraints:
        grid=f"({FULL})?",
    threads: 1
    resources:
        mem_mb=lambda wildcards: 600 + power_work(wildcards.study, power_grid(wildcards)).largest // 5000,
        runtime=power_minutes,
    shell:
        STEP


rule power_summary:
    input:
        step(
            "study.power.summary.summarise",
            lambda wildcards: [
                path
                for batch in power_batches(wildcards)
                for path in batch_files("power_tests", scope="{study}{grid}", batch=batch)
            ],
            alpha=lambda wildcards: POWER[wildcards.study].alpha,
            target=lambda wildcards: POWER[wildcards.study].target,
        ),
    output:
        tables("power", "power_designs", scope="{study}{grid}"),
    wildcard_constraints:
        grid=f"({FULL})?",
    localrule: True
    resources:
        mem_mb=600,
        runtime=5,
    shell:
        STEP


def power_page(study, grid, page, scope):
    own, power = STUDIES[study], POWER[study]
    if own.power:
        power_work(study, grid)  # an impossible grid is refused before any job starts
    settings = {
        **own.model_dump(mode="json", include={"title", "design", "participants"}),
        "plan": power_plan(study),
        "starts": variants.fitting(own.generation, grid.starts).starts,
        "alpha": power.alpha,
        "target": power.target,
        "full": scope != study,
    }
    inputs = tables("power", "power_designs", scope=scope)
    return notebook(page, "power.md", inputs, scope=scope, settings=settings, section="Planning")


POWER_PAGES = [
    *(
        (study, power.grid, f"power_{study}", study)
        for study, power in POWER.items()
        if STUDIES[study].power and power.grid
    ),
    *((study, power.full, f"full_power_{study}", study + FULL) for study, power in POWER.items()),
]

for planned, grid, page, scope in POWER_PAGES:

    rule:
        name:
            f"{page}_page"
        input:
            power_page(planned, grid, page, scope),
        output:
            executed(page),
        localrule: True
        resources:
            mem_mb=800,
            runtime=5,
        shell:
            STEP


# The target `power` is the full grid of every study, and `power_<paper>` that of one. Each has its own site.
POWER_TARGETS = {"power": list(POWER)} | {f"power_{paper}": [paper] for paper in POWER if paper in PAPERS}

for target, planned in POWER_TARGETS.items() if POWER else ():

    rule:
        name:
            f"{target}_site"
        input:
            site("Planning a study", [f"full_power_{study}" for study in planned]),
        output:
            f"results/sites/{target}/index.html",
        localrule: True
        resources:
            mem_mb=800,
            runtime=5,
        shell:
            STEP

    rule:
        name:
            target
        input:
            f"results/sites/{target}/index.html",
            page_files(f"full_power_{study}" for study in planned),
