from django.urls import include, path

from analysis import api as views
from analysis import pages
from treebank.routes import PROJECT, api

RUN = PROJECT + "runs/<id:run_id>/"

urlpatterns = [
    path("", include("analysis.examples.urls")),
    path(PROJECT + "analysis/", pages.overview, name="analysis"),
    path(PROJECT + "analysis/<slug:study_name>/", pages.study, name="analysis_study"),
    path(RUN, pages.run, name="analysis_run"),
    path(RUN + "delete/", pages.delete, name="analysis_delete"),
    path(RUN + "tables/<slug:table_key>/", pages.table, name="analysis_table"),
    path(RUN + "sentences/<id:selection>/", pages.sentences, name="analysis_sentences"),
    api(PROJECT + "analysis/", views.Studies, "analysis"),
    api(PROJECT + "analysis/<slug:study_name>/", views.StartStudy, "analysis-start"),
    api(PROJECT + "runs/", views.Runs, "runs"),
    api(RUN, views.RunDetail, "run"),
    api(RUN + "tables/<slug:table_key>/", views.RunRows, "run-rows"),
    api(RUN + "sentences/<id:selection>/", views.RunSentences, "run-sentences"),
    api(RUN + "files/<str:filename>", views.RunFile, "run-file"),
]
