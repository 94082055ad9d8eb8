"""From a study's config to the plan of its power analysis: the defaults that follow from the other sections."""

from __future__ import annotations

from typing import TYPE_CHECKING

from seqknow.analysis.settings import Selection
from seqknow.errors import InputError, located, suggestion
from seqknow.study.power.plan import KNOWN_FACTORS, PRACTICE, Contrast, Plan
from seqknow.study.power.real_sets import USUAL_SPREAD
from seqknow.study.power.settings import Grid, Growth, Instruction, Learning, PowerSettings
from seqknow.study.power.variants import grammatical_blocks, resized
from seqknow.trials.syntax import column_names

if TYPE_CHECKING:
    from seqknow.study.config import Study

PILOT_GRID = Grid(sizes=[4, 8, 16, 32, 64, 128], effects=[0.5, 1], replications=500)


def power_of(study: Study) -> PowerSettings:
    return study.power or PowerSettings()


def has_pilot(study: Study) -> bool:
    return study.data is not None and power_of(study).pilot


def grid_of(study: Study, name: str) -> Grid | None:
    """The `grid` or the `full` one. A pilot is quick to simulate, so what its config leaves open is larger."""
    power = power_of(study)
    grid = getattr(power, name)
    if grid is None or not has_pilot(study):
        return grid
    given = grid.model_dump(exclude_unset=True) if name in power.model_fields_set else {}
    return PILOT_GRID.model_copy(update=given)


def plan_of(study: Study, grid: Grid) -> Plan:
    power = power_of(study)
    design = study.design
    pilot = has_pilot(study)
    group = power.group
    has_runs = False
    if design:
        group = group or next(iter(design.groups))
    if design and not pilot:
        _check_group("power.group", group, study)
        has_runs = design.groups[str(group)].generation is not None
    comparison = power.comparison
    if comparison:
        comparison = comparison.model_copy(update={"group": comparison.group or group})
        if not pilot:
            _check_group("power.comparison.group", comparison.group, study)

    learning = _learning(study, power.learning, grid)
    contrasts = {
        "learning": learning,
        "growth": _growth(study, power.growth, learning) if power.growth else None,
        "instruction": _instruction(study, power.instruction) if power.instruction else None,
    }
    instruction = contrasts["instruction"]
    orders = 1
    if design and design.test and instruction:
        has_order = instruction.anova is None or "order" in study.anovas[instruction.anova].between
        orders = len(design.test.orders) if has_order else 1
    sets_own_spread = not study.participants.model_fields_set.isdisjoint({"rate_sd", "decay_sd"})
    return Plan(
        pilot=pilot,
        group=group,
        comparison=comparison,
        contrasts={test: contrast for test, contrast in contrasts.items() if contrast},
        multivariate=power.growth is not None and power.growth.test == "multivariate",
        orders=orders,
        points=power.instruction.points if power.instruction and pilot else None,
        spread=None if pilot or sets_own_spread else USUAL_SPREAD,
        hmm=power.hmm and has_runs,
        ngram=power.ngram,
    )


def check_power(study: Study) -> None:
    """Refuse a plan that names what the study lacks, and a grid whose designs cannot be simulated."""
    design = study.design
    if not (design or has_pilot(study)):
        raise InputError("power: without the pilot, it needs a `design` to simulate.")
    for name in ("grid", "full"):
        grid = grid_of(study, name)
        if grid is None:
            continue
        plan = plan_of(study, grid)
        if plan.pilot or design is None:
            continue
        lengths = grid.blocks or [design.blocks]
        with located(f"power.{name}"):
            for group in plan.groups:
                resized(design, str(group), max(grid.sizes), max(lengths))
            if not grammatical_blocks(design, min(lengths)):
                raise InputError(f"a training of {min(lengths)} blocks would have no grammatical one.")


def _check_group(key: str, group: str | None, study: Study) -> None:
    groups = study.design.groups if study.design else {}
    if group not in groups:
        raise InputError(f"{key}: the design has no group {group!r}. {suggestion(group, groups)}")


def _learning(study: Study, learning: Learning, grid: Grid) -> Contrast:
    """The main effect of the factor in the report's ANOVA. Without a suitable one, `learning` describes the test."""
    anovas = {name: anova for name, anova in study.anovas.items() if _is_of_rt(anova)}
    if learning.anova:
        if learning.anova not in anovas:
            hint = suggestion(learning.anova, anovas)
            raise InputError(f"power.learning.anova: the study has no ANOVA of RTs called {learning.anova!r}. {hint}")
        candidates = {learning.anova: anovas[learning.anova]}
        factor = learning.factor or _usual_factor(study, anovas[learning.anova].within)
        if factor not in anovas[learning.anova].within:
            raise InputError(f"power.learning.anova: {factor!r} is not among the within factors of that ANOVA.")
    else:
        candidates = {name: anova for name, anova in anovas.items() if _fits_the_grid(anova, study, grid)}
        factor = learning.factor or _usual_factor(study, _analysed_factors(study) if has_pilot(study) else [])

    for name, anova in candidates.items():
        if factor in anova.within and not learning.is_spelled_out:
            return _from_anova(name, anova, factor).model_copy(update={"last_blocks": learning.last_blocks})
    return Contrast(
        measure=learning.measure,
        where=learning.where,
        within=[factor, *learning.within],
        last_blocks=learning.last_blocks,
        near_random=factor == "sequence" and not learning.where,
    )


def _is_of_rt(selection: Selection) -> bool:
    return selection.task == "rt" and selection.measure in ("mean_rt", "median_rt")


def _fits_the_grid(anova: Selection, study: Study, grid: Grid) -> bool:
    """An ANOVA that selects trials may mean other ones in a training of another length, or in a group by itself."""
    if not anova.where:
        return True
    has_own_length = grid.blocks is None or (study.design is not None and grid.blocks == [study.design.blocks])
    return has_own_length and "group" not in column_names(anova.where)


def _from_anova(name: str, anova: Selection, factor: str) -> Contrast:
    return Contrast(
        anova=name,
        task=anova.task,
        measure=anova.measure,
        where=anova.where,
        within=[factor, *(other for other in anova.within if other != factor)],
        before=anova.before,
        exclude=anova.exclude,
    )


def _rt_analyses(study: Study) -> list[Selection]:
    scores = [score.selection for score in study.scores.values()]
    analyses = [*study.anovas.values(), *study.mixed_models.values(), *study.curves.values(), *scores]
    return [analysis for analysis in analyses if _is_of_rt(analysis)]


def _analysed_factors(study: Study) -> list[str]:
    return [factor for analysis in _rt_analyses(study) for factor in analysis.within]


def _usual_factor(study: Study, analysed: list[str]) -> str:
    """The factor that tests learning: one that is `analysed`, or else that of the design and the material."""
    material = study.material
    for factor in analysed:
        if factor in KNOWN_FACTORS:
            return factor
    if study.design and study.design.random_blocks:
        return "sequence"
    if material is None:
        conditions = [factor for factor in analysed if factor not in PRACTICE]
        return conditions[0] if conditions else "condition"
    if material.embedded:
        return "tail"
    return "triplet" if material.asrt else "regularity"


def _growth(study: Study, growth: Growth, learning: Contrast) -> Contrast | None:
    """The learning test's trials, from the first block on, by the unit of practice."""
    over = growth.over or _unit_of_practice(study, learning)
    if over is None:
        return None
    if over == learning.factor:
        raise InputError(f"power.growth.over: {over!r} is the factor of the learning effect itself.")
    within = learning.within if over in learning.within else [*learning.within, over]
    anova = learning.anova if over in learning.within else None
    return learning.model_copy(update={"within": within, "over": over, "last_blocks": None, "anova": anova})


def _unit_of_practice(study: Study, learning: Contrast) -> str | None:
    """The finest one that the test itself, or else another analysis, crosses with the factor."""
    for analysis in [learning, *_rt_analyses(study)]:
        units = [unit for unit in PRACTICE if unit in analysis.within]
        if units and learning.factor in analysis.within:
            return units[0]
    if learning.factor != "sequence":
        return "epoch" if study.conditions.blocks_per_epoch else "block"
    # A block is either random or not, so only a session can have both kinds.
    design = study.design
    if design is None or design.sessions == 1:
        return None
    tested_sessions = {design.session_of(block) for block in design.random_blocks}
    return "session" if len(tested_sessions) == design.sessions else None


def _instruction(study: Study, instruction: Instruction) -> Contrast | None:
    """The main effect of the instruction in the report's ANOVA of generation, or else in the regular responses."""
    levels = None
    if not has_pilot(study):
        test = study.design.test if study.design else None
        kinds = {kind: name for name, kind in reversed(test.instructions.items())} if test else {}
        if len(kinds) < 2:
            return None
        levels = [kinds["avoid"], kinds["follow"]]

    contrast = None
    for name, anova in study.anovas.items():
        if anova.task == "generation" and anova.measure in ("regular_rate", "accuracy") and len(anova.within) == 1:
            [factor] = anova.within
            is_wanted = factor == instruction.factor if instruction.factor else "instruction" in factor.lower()
            if is_wanted:
                contrast = _from_anova(name, anova, factor)
                break
    if contrast is None:
        if not (instruction.factor or (study.design and study.design.test)):
            return None
        contrast = Contrast(task="generation", measure="regular_rate", within=[instruction.factor or "instruction"])
    conditions = [where for where in (contrast.where, instruction.where) if where]
    where = " and ".join(f"({where})" for where in conditions) or None
    return contrast.model_copy(update={"levels": levels, "where": where})
