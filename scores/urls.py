from django.urls import path

from scores import views
from treebank.routes import PROJECT, api

urlpatterns = [
    path(PROJECT, views.page, name="dashboard"),
    api(PROJECT + "dashboard/", views.Dashboard, "dashboard"),
]
