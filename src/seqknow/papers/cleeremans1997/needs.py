"""What the paper's own analyses need of its config, checked before any job starts."""

from seqknow.errors import InputError
from seqknow.papers.cleeremans1997.settings import GROUPS, PAIR, TAILS
from seqknow.study.config import Study

WITHIN = ["session", "embedding_length", "tail"]


def check_study(study: Study) -> None:
    anova, curve = study.anovas.get(TAILS), study.curves.get(TAILS)
    factors = f"between: [group] and within: [{', '.join(WITHIN)}]"
    needs = {
        "material must be `embedded`": study.material and study.material.embedded,
        f"design.groups must be {' and '.join(GROUPS)}": study.design and set(study.design.groups) == set(GROUPS),
        f"networks.architectures must include {' and '.join(PAIR)}, and none twice": study.networks
        and set(PAIR) <= set(chosen := study.networks.architectures)
        and len(set(chosen)) == len(chosen),
        f"curves.{TAILS} must have {factors}": curve and (curve.between, curve.within) == (["group"], WITHIN),
        f"anovas.{TAILS} must have {factors}": anova and (anova.between, anova.within) == (["group"], WITHIN),
        f"anovas.{TAILS}.contrasts must be [{{factor: tail, by: embedding_length}}]": anova
        and [(contrast.factor, contrast.by) for contrast in anova.contrasts] == [("tail", "embedding_length")],
        f"curves.{TAILS} and anovas.{TAILS} must measure mean_rt": all(
            own.measure == "mean_rt" for own in (anova, curve) if own
        ),
    }
    if unmet := [f"cleeremans1997.{need}." for need, met in needs.items() if not met]:
        raise InputError("\n  ".join(["The paper's own analyses cannot run on this config:", *unmet]))
