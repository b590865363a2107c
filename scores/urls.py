from django.urls import path

from scores import api as views
from scores import pages
from treebank.routes import PROJECT, api

DASHBOARD = PROJECT + "dashboard/"
TABLE = DASHBOARD + "<slug:table>/"

urlpatterns = [
    path(PROJECT, pages.dashboard, name="dashboard"),
    path(DASHBOARD + "<slug:topic>/", pages.dashboard, name="dashboard_topic"),
    path(TABLE + "rows/", pages.whole_table, name="dashboard_table"),
    path(TABLE + "sentences/", pages.sentences, name="dashboard_sentences"),
    api(DASHBOARD, views.Dashboard, "dashboard"),
    api(TABLE, views.Rows, "dashboard-table"),
    api(TABLE + "csv/", views.RowsAsCsv, "dashboard-csv"),
    api(TABLE + "sentences/", views.Sentences, "dashboard-sentences"),
    api(TABLE + "sentences/csv/", views.SentencesAsCsv, "dashboard-sentences-csv"),
]
