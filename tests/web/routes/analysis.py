from analysis import runs
from analysis.core.tables import Table, count_of
from analysis.models import Snapshot
from analysis.results import Prepared, pack_ids
from analysis.studies import STUDIES
from tests.web.routes import LEAD, OVERSEERS

READ = {"get": OVERSEERS}
ROUTES = {
    "analysis": READ,
    "analysis_study": READ | {"post": LEAD},
    "analysis_run": READ,
    "analysis_delete": {"post": LEAD},
    "analysis_table": READ,
    "analysis_sentences": READ,
    "api-analysis": READ,
    "api-analysis-start": {"post": LEAD},
    "api-runs": READ,
    "api-run": READ | {"delete": LEAD},
    "api-run-rows": READ,
    "api-run-sentences": READ,
    "api-run-file": READ,
}


def ids(project, sentences):
    run = runs.create(project, STUDIES["errors"], {})
    result = Prepared([Table("one", "One", ["", "n"], [["all", count_of([sentences[0].pk])]])])
    run.tables = result.heads
    run.save()
    result.save(run)
    Snapshot.objects.create(run=run, revisions=pack_ids([]), parses=pack_ids([]))
    return {
        "run_id": run.pk,
        "study_name": "errors",
        "table_key": "one",
        "selection": 0,
        "filename": "one.csv",
    }
