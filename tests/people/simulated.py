"""People for the tests of the claims, from tests/biased_people.py, and the shipped settings made small."""

import pandas as pd

from seqknow.papers.config import load_config
from seqknow.sources import ROOT
from tests.biased_people import biased_people
from tests.study.samples import flag, study

SHIPPED = load_config([ROOT / "config.yaml"])[0].people
MODELS = SHIPPED.models.model_copy(update={"states": 8, "starts": 4, "iterations": 60})
PREDICTION = SHIPPED.prediction.model_copy(update={"other_states": [], "jackknife_groups": 8})
SECOND_ORDER = {"second_order": "121342314324", "noise": 0.3}
RANDOM = {"random": "1234"}
EVERYONE = {"sample": "all", "where": None, "generated": None}


def flagged_people(material, seed, kinds=({},), people=24, judged_by=None, **options):
    """The flagged trials and the material of so many people of each kind. A kind is options of `biased_people`."""
    tables = []
    for number, kind in enumerate(kinds):
        table = biased_people(material, [seed, number], people, generated=120, **options | kind)
        tables.append(table.assign(subject=f"{number}-" + table["subject"].astype(str), kind=number))
    config = study(material=judged_by or material, exclude=[{"rule": "errors"}])
    return {"flagged": flag(pd.concat(tables, ignore_index=True), config), "material": config.material}


def rows(tables):
    return tables["estimates"].set_index(["measure", "against"]).sort_index()
