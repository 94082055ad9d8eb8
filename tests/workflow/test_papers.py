"""The whole workflow of the two papers, at a small size."""

import json
import shutil

import pandas as pd
from bs4 import BeautifulSoup

from seqknow.papers.folders import PAPERS
from tests.browser import check_site, chromium
from tests.papers.cleeremans1997.sentences import check_sentences
from tests.workflow.project import PUBLISHING, SMALL, Project, edit

ON_SMALL = "--configfile", SMALL
LEDGER = {"verdicts", "index_page", "ledger_page"}


def analyses(jobs):
    """Without the pages, and without the job that checks the whole config."""
    return {job for job in jobs - PUBLISHING if not job.endswith("_page") and not job.startswith("check ")}


def changed(project, text):
    (project.folder / "changes.yaml").write_text(text)
    return *ON_SMALL, "--configfile", "changes.yaml"


def test_it_gives_the_figures_the_table_and_the_ledger(built_papers):
    figures = built_papers.contents("figures/*")
    for name in (f"figures/{paper}_fig{number}" for paper in PAPERS for number in range(1, 7)):
        assert b"<svg" in figures[f"{name}.svg"] and figures[f"{name}.pdf"].startswith(b"%PDF")
    assert len(pd.read_csv(built_papers.results / "tables" / "visser2007_table1.csv")) > 5
    ledger = pd.read_csv(built_papers.results / "ledger.csv")
    published = pd.concat(pd.read_csv(path) for path in built_papers.package.glob("papers/*/published.csv"))
    assert len(ledger) == 200 and set(ledger.id) == set(published.id)
    assert set(ledger.verdict) == {"agrees", "differs", "undecided", "not tested"}


def test_the_site_is_whole(built_papers):
    check_site(built_papers.results / "site")


def test_the_1997_pages_say_what_their_figures_and_tables_show(built_papers):
    check_sentences(built_papers.results / "site")


def test_nothing_published_names_this_machine(built_papers):
    private = [str(path).encode() for path in (built_papers.folder, built_papers.source)]
    published = built_papers.contents("site/**/*", "tables/*", "reference.json")
    assert [name for name, content in published.items() if any(path in content for path in private)] == []


def test_the_provenance_page_has_the_seed_the_packages_and_the_stages(built_papers):
    page = (built_papers.results / "site" / "provenance.html").read_text("utf-8")
    assert "20071997" in page and pd.__version__ in page
    assert "source/settings.html#visser2007.generation" in page
    assert "random_blocks" in (built_papers.results / "site" / "source" / "settings.html").read_text("utf-8")


def test_the_lines_that_compute_figure_5_are_two_clicks_from_it(built_papers):
    with chromium() as browser:
        tab = browser.new_page(offline=True)
        figure = tab.locator("figure", has=tab.locator(".label", has_text="Figure 5."))

        def lines_of(stage):
            tab.goto((built_papers.results / "site" / "visser2007.html").as_uri())
            link = figure.get_by_text(stage, exact=True)
            if not link.is_visible():
                figure.get_by_text("Earlier stages").click()
            link.click()
            tab.wait_for_url(f"**/source/*#{stage}")
            return tab.inner_text(":target")

        assert "distance_with_error(grammar, model)" in lines_of("measure_distances")
        assert "fit_runs(" in lines_of("fit_generation")
        tab.go_back()
        figure.get_by_text("Code", exact=True).click()
        assert "number=5" in tab.inner_text("details.code[open]")


def test_nothing_is_left_to_do_and_no_analysis_reads_the_reference(papers):
    (papers.source / "workflow" / "reference.json").write_text("{}")
    shutil.rmtree(papers.folder / ".snakemake")
    assert papers.pending(*ON_SMALL) <= PUBLISHING


def test_a_published_value_changes_its_ledger_row_and_no_simulation(papers):
    before = pd.read_csv(papers.results / "ledger.csv", index_col="id", dtype=str)
    edit(
        papers.package / "papers" / "visser2007" / "published.csv",
        "(states 1 3 4 6 7),0.25,",
        "(states 1 3 4 6 7),0.35,",
    )
    assert papers.run(*ON_SMALL, "results/ledger.csv") == {
        "published",
        "audit visser2007",
        "audit cleeremans1997",
        "audits",
        "rival_verdicts",
        "verdicts",
    }
    after = pd.read_csv(papers.results / "ledger.csv", index_col="id", dtype=str)
    assert list(before.compare(after).index) == ["visser.grammar.p_adbd"]
    assert after.loc["visser.grammar.p_adbd", ["published", "verdict"]].tolist() == ["0.35", "differs"]
    checks_of_printed_numbers = {"printed_contest", "known_noise", "habits_printed"}
    assert analyses(papers.pending(*ON_SMALL)) == checks_of_printed_numbers


def test_more_replications_compute_only_new_batches_and_fewer_are_not_stale(built_papers, tmp_path):
    papers = built_papers.copy(tmp_path, own_source=False)
    more = papers.pending(*ON_SMALL, "--config", "replications=3")
    assert {job for job in more if "_replicate " in job} == {"visser2007_replicate 3", "cleeremans1997_replicate 3"}
    assert not any(job.startswith(("simulate", "hmm_fits")) for job in more)

    table = "results/tables/visser2007_replicated_exclusions.csv"
    assert papers.run(*ON_SMALL, "--config", "replications=1", table) == {"visser2007_gather"}
    assert set(pd.read_csv(papers.folder / table).replication) == {1}


def test_two_values_swapped(papers):
    first = papers.pending(*changed(papers, "cleeremans1997: {networks: {settings: {rate: 0.2, fast_rate: 0.15}}}"))
    assert {"cleeremans1997_networks", "cleeremans1997_replicate 1", *LEDGER} <= first
    assert not any(job.startswith(("simulate", "anova", "visser2007_", "hmm_fits")) for job in first)


def test_a_helper_that_a_kernel_calls_from_another_file(papers):
    with (papers.package / "hmm" / "sweep.py").open("a") as module:
        module.write("\nUNUSED = 1\n")
    pending = papers.pending(*ON_SMALL)
    assert {"hmm_fits visser2007", "distances visser2007", "visser2007_replicate 1"} <= pending
    assert not pending & {"simulate visser2007", "anovas visser2007", "cleeremans1997_networks"}


def test_one_core_and_another_batch_size_give_the_same_bytes(built_papers, tmp_path):
    again = Project(tmp_path)
    pages = [f"results/notebooks/{name}.ipynb" for name in ("index", "ledger", "participants", *PAPERS)]
    again.run(*ON_SMALL, "--config", "batch_size=2", "--cores", "1", *pages)
    rebuilt = again.contents("tables/*", "figures/*", "ledger.csv")
    assert len(rebuilt) > 80
    assert [name for name, content in rebuilt.items() if content != (built_papers.results / name).read_bytes()] == []


def test_verify(built_papers, tmp_path):
    papers = built_papers.copy(tmp_path, own_source=False)
    path = papers.folder / "reference.json"
    reference = json.loads((papers.results / "reference.json").read_text())

    def verify(*arguments, status=1):
        path.write_text(json.dumps(reference))
        return papers.command("verify", *(arguments or ON_SMALL), "--reference", path, status=status)

    assert verify(status=0) == f"All {len(reference['results'])} key results agree with the reference.\n"
    assert "differs from the reference's in seed." in verify(*changed(papers, "seed: 5"))

    name = next(name for name in reference["results"] if " F " in name)
    reference["results"][name][0] *= 1.0001
    lines = verify().splitlines()
    assert len(lines) == 2 and lines[0].startswith("1 of ") and lines[1].startswith(f"  {name}: ")

    (papers.results / "tables" / "visser2007_univariate.csv").unlink()
    assert "out of date (anovas visser2007, findings visser2007, verdicts)" in verify()


def test_a_new_setting_of_one_analysis_reruns_no_other(papers):
    edit(
        papers.package / "analysis" / "bootstrap" / "settings.py", "    resamples:", "    new: int = 1\n    resamples:"
    )
    edit(papers.package / "study" / "config.py", "    title:", "    new_analysis: int | None = None\n    title:")
    # The verdict against guessing reads the bootstrap's intervals.
    assert analyses(papers.pending(*ON_SMALL)) == {"bootstrap visser2007", "against_guessing visser2007"}


def test_captions_rerun_no_analysis(papers):
    for notebook in (papers.source / "notebooks").rglob("*.md"):
        notebook.write_text(notebook.read_text("utf-8").replace("Mean", "Average"), "utf-8")
    shows = list(papers.package.rglob("show*.py"))
    assert len(shows) > 5
    for path in [*shows, papers.package / "report" / "page.py"]:
        with path.open("a") as module:
            module.write("\nCAPTION = 'Another.'\n")
    pending = papers.pending(*ON_SMALL)
    assert "visser2007_page" in pending
    assert {job for job in pending - PUBLISHING if not job.endswith("_page")} == set()


def test_each_tested_row_of_the_ledger_links_to_its_function(built_papers):
    page = BeautifulSoup((built_papers.results / "site" / "ledger.html").read_text("utf-8"), "html.parser")
    ledger = pd.read_csv(built_papers.results / "ledger.csv")
    for row in ledger[ledger.verdict != "not tested"].itertuples():
        links = [link["href"] for link in page.find(id=row.id).select(".origins a")]
        assert "claims" in links[0] and links[0].startswith("source/seqknow.papers."), row.id
        assert any(link.startswith("source/settings.html#") for link in links), row.id


def test_a_dry_run_shows_which_function_each_job_will_call(papers):
    output = papers.command("run", *changed(papers, "seed: 5"), "-n", "-p", "visser2007")
    assert "-m seqknow.jobs analysis.generation.stage.fit_generation " in output
    log = (papers.results / "logs" / "visser2007_hmm_fits.log").read_text()
    assert "fit_generation" in log and "visser2007_flagged.parquet" in log


def test_a_paper_that_is_given_raw_data_is_judged_on_them(built_papers, tmp_path):
    papers = built_papers.copy(tmp_path, own_source=False)
    trials = pd.read_parquet(papers.results / "data" / "visser2007_trials.parquet")
    in_random_block = trials.block % 6 == 0
    trials.assign(rt=trials.rt - 150 * in_random_block).to_csv(papers.folder / "raw.csv", index=False)
    raw = changed(papers, "visser2007: {data: {files: raw.csv}}")
    papers.run(*raw, "results/notebooks/index.ipynb", "results/notebooks/ledger.ipynb")

    before, after = (pd.read_csv(project.results / "ledger.csv", index_col="id") for project in (built_papers, papers))
    row = "visser.rt.exp2.grammaticality"
    assert (before.share[row], after.share[row], after.verdict[row], after.basis[row]) == (1, 0, "differs", "data")
    unreached = ["visser.interview.distance", "visser.hmm.states", "cd.human.tail"]
    assert after.basis[unreached].tolist() == before.basis[unreached].tolist()
    assert "The raw data of Visser" in (papers.results / "notebooks" / "index.ipynb").read_text("utf-8")

    simulated = changed(papers, "visser2007: {data: {files: raw.csv}, simulated: true}")
    papers.run(*simulated, "results/ledger.csv")
    assert "data" not in set(pd.read_csv(papers.results / "ledger.csv").basis)
