# Power, for each study that has a design or a pilot: a grid in the default build, and a full one as the target `power`.

from seqknow.study.power import work
from seqknow.study.power.planning import grid_of, has_pilot, plan_of, power_of

PILOTS = [name for name, study in CONFIG.studies.items() if has_pilot(study)]
POWER = {name: power_of(study) for name, study in CONFIG.studies.items() if study.design or name in PILOTS}
FULL = "-full"  # after the study's name, in the scope of the full grid's tables
POWER_TABLES = ["power", "power_sizes", "power_curves", "power_designs", "power_people"]


def power_grid(wildcards):
    return grid_of(STUDIES[wildcards.study], "full" if wildcards.grid else "grid")


def power_plan(wildcards):
    return checked(plan_of, STUDIES[wildcards.study], power_grid(wildcards))


def power_effects(wildcards):
    return power_grid(wildcards).effects_ms or power_grid(wildcards).effects


def power_work(wildcards):
    study = STUDIES[wildcards.study]
    return work.work(power_plan(wildcards), power_grid(wildcards), study.design, study.generation)


def power_batches(wildcards):
    return in_batches(power_grid(wildcards).replications, power_grid(wildcards).batch_size)


def power_seconds(study, plan, grid):
    """What one replication was measured to take."""
    each = work.work(plan, grid, study.design, study.generation)
    per_trial = 1e-6 if study.participants.learner in ("lag_buffer", "none") else 1e-5
    return per_trial * each.trials + 2e-5 * each.starts


def power_minutes(wildcards):
    """Five times the time of a batch, and time to compile."""
    grid = power_grid(wildcards)
    return 10 + round(5 * grid.batch_size * power_seconds(STUDIES[wildcards.study], power_plan(wildcards), grid) / 60)


def power_batch_seconds(call):
    study = STUDIES[call.study]
    name = "full" if FULL in call.inputs[0] else "grid"
    each = power_seconds(study, call.arguments["plan"], grid_of(study, name))
    return {f"{call.study}.power.{name}": len(call.arguments["replications"]) * each}


TIME_OF["study.power.replicate.replicate"] = power_batch_seconds


def power_pipeline(wildcards):
    return work.power_pipeline(STUDIES[wildcards.study], power_plan(wildcards), power_grid(wildcards).starts)


def power_keys(wildcards):
    return [f"{wildcards.study}.power"] if STUDIES[wildcards.study].power else []


rule power_pilot:
    input:
        step(data("flagged"), shown=power_keys, after=CHECKED),
    output:
        data("power_tests", "power_moments", "power_pilot", "power_left_out", scope="{study}{grid}"),
        tables("power_scores", scope="{study}{grid}"),
    log:
        "results/logs/{study}{grid}_power_pilot.log",
    wildcard_constraints:
        grid=f"({FULL})?",
    resources:
        mem_mb=1500,
        runtime=10,
    params:
        function="study.power.replicate_pilot.replicate_pilot",
        plan=power_plan,
        sizes=lambda wildcards: power_grid(wildcards).sizes,
        lengths=lambda wildcards: power_grid(wildcards).blocks,
        effects=power_effects,
        in_ms=lambda wildcards: bool(power_grid(wildcards).effects_ms),
        replications=lambda wildcards: power_grid(wildcards).replications,
    shell:
        RUN


rule power_rates:
    input:
        step(shown=power_keys),
    output:
        tables("power_rates", scope="{study}{grid}"),
    log:
        "results/logs/{study}{grid}_power_rates.log",
    wildcard_constraints:
        grid=f"({FULL})?",
    resources:
        mem_mb=1500,
        runtime=10,
    params:
        function="study.power.tuning.tune",
        pipeline=power_pipeline,
        plan=power_plan,
        effects=power_effects,
        in_ms=lambda wildcards: bool(power_grid(wildcards).effects_ms),
    shell:
        RUN


rule power_batch:
    input:
        step(data("power_rates", scope="{study}{grid}"), shown=power_keys),
    output:
        batch_files("power_tests", "power_moments", scope="{study}{grid}"),
    log:
        "results/logs/{study}{grid}_power_{batch}.log",
    wildcard_constraints:
        grid=f"({FULL})?",
    resources:
        mem_mb=lambda wildcards: 600 + power_work(wildcards).largest // 5000,
        runtime=power_minutes,
    params:
        function="study.power.replicate.replicate",
        pipeline=power_pipeline,
        plan=power_plan,
        sizes=lambda wildcards: power_grid(wildcards).sizes,
        lengths=lambda wildcards: power_grid(wildcards).blocks or [STUDIES[wildcards.study].design.blocks],
        replications=lambda wildcards: list(power_batches(wildcards)[wildcards.batch]),
    shell:
        RUN


def power_replications(wildcards):
    if wildcards.study in PILOTS:
        return data("power_tests", "power_moments", "power_pilot", scope="{study}{grid}")
    return batch_files("power_tests", "power_moments", scope="{study}{grid}", batches=power_batches(wildcards))


rule power_summary:
    input:
        step(power_replications, shown=power_keys),
    output:
        tables(*POWER_TABLES, scope="{study}{grid}"),
    log:
        "results/logs/{study}{grid}_power_summary.log",
    wildcard_constraints:
        grid=f"({FULL})?",
    localrule: True
    params:
        function="study.power.summary.summarise",
        alpha=lambda wildcards: POWER[wildcards.study].alpha,
        target=lambda wildcards: POWER[wildcards.study].target,
        reliability=lambda wildcards: POWER[wildcards.study].reliability,
        other_measure=lambda wildcards: POWER[wildcards.study].other_measure,
        planned_size=lambda wildcards: work.planned_size(STUDIES[wildcards.study], power_plan(wildcards)),
    shell:
        RUN


def add_power_page(name, study, suffix):
    scope = study + suffix
    published = {} if CONFIG.study else POWER[study].published
    settings = checked(work.page_settings, STUDIES[study], "full" if suffix else "grid") | {"published": published}
    inputs = data(*POWER_TABLES, scope=scope)
    if study in PILOTS:
        inputs += data("power_scores", "power_left_out", scope=scope)
    if published:
        inputs += data("published", scope="papers")
    add_page(name, ["power.md"], inputs, scope, settings, section="Planning", in_main_site=not suffix)


for study, power in POWER.items():
    if STUDIES[study].power and power.grid:
        add_power_page(f"power_{study}", study, "")
    add_power_page(f"full_power_{study}", study, FULL)
