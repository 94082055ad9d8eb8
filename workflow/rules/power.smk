# Power, for each study that has a design: a small grid in the default build, and a full one as the target `power`.

from seqknow.study.power import planning, variants
from seqknow.study.power.settings import PowerSettings

POWER = {name: study.power or PowerSettings() for name, study in STUDIES.items() if study.design}
FULL = "-full"  # after the study's name, in the scope of the full grid's tables


def power_grid(wildcards):
    return POWER[wildcards.study].full if wildcards.grid else POWER[wildcards.study].grid


def power_plan(study):
    return checked(variants.settled, POWER[study], STUDIES[study].material, STUDIES[study].design)


def power_work(study, grid):
    return planning.work(power_plan(study), grid, STUDIES[study].design, STUDIES[study].generation)


def power_batches(wildcards):
    return in_batches(power_grid(wildcards).replications, power_grid(wildcards).batch_size)


def power_minutes(wildcards):
    """Five times what a batch was measured to take, and time to compile."""
    work = power_work(wildcards.study, power_grid(wildcards))
    per_trial = 1e-6 if STUDIES[wildcards.study].participants.learner in ("lag_buffer", "none") else 1e-5
    return 10 + round(5 * power_grid(wildcards).batch_size * (per_trial * work.trials + 2e-5 * work.starts) / 60)


def power_pipeline(wildcards):
    return planning.power_pipeline(STUDIES[wildcards.study], power_plan(wildcards.study), power_grid(wildcards).starts)


rule power_batch:
    input:
        step(shown=lambda wildcards: [f"{wildcards.study}.power"] if STUDIES[wildcards.study].power else []),
    output:
        batch_files("power_tests", scope="{study}{grid}"),
    log:
        "results/logs/{study}{grid}_power_{batch}.log",
    wildcard_constraints:
        grid=f"({FULL})?",
    resources:
        mem_mb=lambda wildcards: 600 + power_work(wildcards.study, power_grid(wildcards)).largest // 5000,
        runtime=power_minutes,
    params:
        function="study.power.replicate.replicate",
        pipeline=power_pipeline,
        plan=lambda wildcards: power_plan(wildcards.study),
        sizes=lambda wildcards: power_grid(wildcards).sizes,
        lengths=lambda wildcards: power_grid(wildcards).blocks or [STUDIES[wildcards.study].design.blocks],
        effects=lambda wildcards: power_grid(wildcards).effects,
        replications=lambda wildcards: list(power_batches(wildcards)[wildcards.batch]),
    shell:
        RUN


rule power_summary:
    input:
        step(lambda wildcards: batch_files("power_tests", scope="{study}{grid}", batches=power_batches(wildcards))),
    output:
        tables("power", "power_designs", scope="{study}{grid}"),
    log:
        "results/logs/{study}{grid}_power_summary.log",
    wildcard_constraints:
        grid=f"({FULL})?",
    localrule: True
    params:
        function="study.power.summary.summarise",
        alpha=lambda wildcards: POWER[wildcards.study].alpha,
        target=lambda wildcards: POWER[wildcards.study].target,
    shell:
        RUN


def add_power_page(name, study, grid, scope):
    settings = {
        **STUDIES[study].model_dump(mode="json", include={"title", "design", "participants", "labels"}),
        "plan": power_plan(study),
        "starts": planning.fitting(STUDIES[study].generation, grid.starts).starts,
        "alpha": POWER[study].alpha,
        "target": POWER[study].target,
        "full": scope != study,
    }
    inputs = data("power", "power_designs", scope=scope)
    add_page(name, ["power.md"], inputs, scope, settings, section="Planning", in_main_site=not settings["full"])


for study, power in POWER.items():
    if STUDIES[study].power and power.grid:
        add_power_page(f"power_{study}", study, power.grid, study)
    add_power_page(f"full_power_{study}", study, power.full, study + FULL)
