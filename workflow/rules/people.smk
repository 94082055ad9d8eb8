# The papers' claims on real people: each analysis of each sample, the verdicts, and their page.
# The rules of pipeline.smk download, read and prepare each data set, as they would any study's.

from seqknow.people.settings import RECORDED
from seqknow.people.studies import are_at_hand

PEOPLE = CONFIG.people
HAS_PEOPLE = are_at_hand(PUBLIC_STUDIES, DATA_FOLDERS)  # if not, only the target `people` asks for them

# Each analysis: its function, the tables of the sample's study that it reads, and its settings under `people`.
PEOPLE_ANALYSES = {
    "prediction": ("people.prediction.predict_rt", ["flagged"], ["late", "models", "prediction"]),
    "chains": ("people.chains.compare_with_chains", ["flagged"], ["models", "folds"]),
    "distance": ("people.knowledge.correlate_distance", ["flagged"], ["late", "distance"]),
    "regular": ("people.knowledge.correlate_regular", ["flagged"], ["late"]),
    "learners": ("people.learners.compare_gains", ["flagged", "learner_people"], []),
    "habits": ("people.habits.estimate_habits", ["flagged"], []),
}
ESTIMATES = []

for analysis, (function, read, keys) in PEOPLE_ANALYSES.items():
    for name, sample in PEOPLE.samples.items():
        if analysis in sample.cannot:
            continue
        estimates = batch_files("estimates", scope="people", batches=[f"{analysis}_{name}"])
        ESTIMATES += estimates

        rule:
            name:
                f"people_{analysis}_{name}"
            input:
                step(
                    data(*read, scope=sample.study),
                    study=sample.study,
                    config={key: f"people.{key}" for key in keys},
                    shown=["people.samples"],
                    after=data("check_left_out", scope=sample.study),
                ),
            output:
                estimates,
            log:
                f"results/logs/people_{analysis}_{name}.log",
            resources:
                mem_mb=1500,
                runtime=10,
            params:
                function=function,
                sample=name,
                where=sample.where,
                generated=sample.generated,
                told=sample.told,
            shell:
                RUN


rule people_verdicts:
    input:
        step(
            ESTIMATES,
            config={
                "samples": "people.samples",
                "least": "people.least",
                "ranked": "people.ranked",
                "reversal_odds": "visser2007.participants.reversal_odds",
                "fresh_odds": "visser2007.participants.fresh_odds",
            },
        ),
    output:
        tables("verdicts", "estimates", scope="people"),
    log:
        "results/logs/people_verdicts.log",
    localrule: True
    params:
        function="people.verdicts.judge",
    shell:
        RUN


# `make people-reference` copies this into the repository, for builds that lack the data.
rule people_record:
    input:
        step(data("verdicts", scope="people")),
    output:
        "results/people.csv",
    log:
        "results/logs/people_record.log",
    localrule: True
    params:
        function="people.verdicts.write_record",
    shell:
        RUN


rule people_recorded:
    input:
        step(files=[RECORDED]),
    output:
        tables("recorded", scope="people"),
    log:
        "results/logs/people_recorded.log",
    localrule: True
    params:
        function="people.verdicts.read_record",
    shell:
        RUN


PEOPLE_ANSWERS = data("verdicts" if HAS_PEOPLE else "recorded", scope="people")  # for the front page

# The worked cell reads one study's trials. That table has no CSV, and no site carries it.
add_page(
    "people",
    ["people.md"],
    [*data("verdicts", "estimates", scope="people"), *data("flagged", scope="barth1")],
    scope="people",
    settings=PEOPLE.model_dump(mode="json"),
    section="The papers",
    in_main_site=HAS_PEOPLE,
)
