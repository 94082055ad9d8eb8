"""The stage that judges the rows about people under each rival and each intervention, and scores the participants."""

import pandas as pd

from seqknow.papers.rival_names import NON_LEARNER, OURS
from seqknow.papers.verdicts import ABOUT_PEOPLE, AGREES, DIFFERS, UNDECIDED, judge
from seqknow.tables import Tables


def judge_rivals(
    published: pd.DataFrame,
    replicated_findings: pd.DataFrame,
    variant_findings: pd.DataFrame,
    rivals: dict[str, list[str]],
) -> Tables:
    """`variant_verdicts` has each row under each variant, ours included. `rival_scores` counts the participants'.

    `rivals` has the names of each paper's rivals. The other variants are interventions. A row is `telling` if it is
    predicted, and a participant who learns nothing fails it: only those count as evidence.
    """
    rows = published[published["basis"].isin(ABOUT_PEOPLE)]
    ours = replicated_findings.assign(variant=OURS)
    verdicts = _verdicts(rows, pd.concat([ours, variant_findings]))
    verdicts["is_rival"] = [row.variant in rivals[row.paper] for row in verdicts.itertuples()]
    failed = verdicts[(verdicts["variant"] == NON_LEARNER) & (verdicts["verdict"] == DIFFERS)]
    verdicts["telling"] = verdicts["id"].isin(failed["id"]) & (verdicts["basis"] == "predicted")
    of_participants = verdicts[verdicts["is_rival"] | (verdicts["variant"] == OURS)]
    scores = _scores(pd.concat(of_participants[of_participants["paper"] == paper] for paper in rivals))

    # Fewer replications leave more rows undecided, so ours are also counted on as many as the rivals have.
    as_few = ours[ours["replication"].isin(variant_findings["replication"])]
    on_as_few = _verdicts(rows[rows["id"].isin(verdicts["id"][verdicts["telling"]])], as_few)
    agreeing = on_as_few[on_as_few["verdict"] == AGREES]["paper"].value_counts()
    ours_agree = agreeing.reindex(scores["paper"], fill_value=0).to_numpy()
    scores["agrees_on_as_few"] = scores["agrees"].mask(scores["variant"] == OURS, ours_agree)
    return {"variant_verdicts": verdicts, "rival_scores": scores}


def _verdicts(rows: pd.DataFrame, findings: pd.DataFrame) -> pd.DataFrame:
    by_id = rows.set_index("id").to_dict("index")
    verdicts = []
    for (variant, name), found in findings[findings["id"].isin(by_id)].groupby(["variant", "id"], sort=False):
        row = by_id[name]
        verdict = judge(row, found)
        place = {"id": name, "paper": row["paper"], "basis": row["basis"], "variant": variant}
        outcome = {"verdict": verdict.outcome, "size": verdict.size, "share": verdict.share}
        verdicts.append(place | outcome | verdict.value._asdict() | {"replications": verdict.replications})
    columns = ["id", "paper", "basis", "variant", "verdict", "size", "share", "median", "low", "high", "replications"]
    return pd.DataFrame(verdicts, columns=columns)


def _scores(verdicts: pd.DataFrame) -> pd.DataFrame:
    """A row for each paper and participant, with counts of the ledger's rows.

    Of the `telling` rows, it `agrees` with so many and leaves so many `undecided`. Of all that are `predicted` it has
    `predicted_agree`. Of the calibration's `targets` it has `targets_met`: a test is met by its size.
    """
    is_predicted = verdicts["basis"] == "predicted"
    agrees = verdicts["verdict"] == AGREES
    counted = verdicts[["paper", "variant", "telling"]].assign(
        agrees=verdicts["telling"] & agrees,
        undecided=verdicts["telling"] & (verdicts["verdict"] == UNDECIDED),
        predicted=is_predicted,
        predicted_agree=is_predicted & agrees,
        targets=~is_predicted,
        targets_met=~is_predicted & (verdicts["size"] == AGREES),
    )
    by_participant = ["paper", "variant"]
    replications = verdicts.groupby(by_participant)["replications"].max()
    return counted.groupby(by_participant, sort=False).sum().join(replications).reset_index()
