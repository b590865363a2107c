from django.urls import path

from treebank import api as views
from treebank import pages
from treebank.routes import PROJECT, api

urlpatterns = [
    path("", pages.home, name="home"),
    path("projects/new/", pages.new_project, name="new_project"),
    path(PROJECT + "texts/<id:document_id>/edit/", pages.edit_text, name="edit_text"),
    path(PROJECT + "jobs/<id:job_id>/", pages.steer_job, name="steer_job"),
    path(PROJECT + "team/", pages.team, name="team"),
    path(PROJECT + "team/<id:member_id>/", pages.change_member, name="change_member"),
    path(PROJECT + "settings/", pages.project_settings, name="settings"),
    api("projects/", views.Projects, "projects"),
    api(PROJECT + "members/", views.Members, "members"),
    api(PROJECT + "members/<id:member_id>/", views.MemberDetail, "member"),
    api(PROJECT + "jobs/", views.Jobs, "jobs"),
    api(PROJECT + "jobs/<id:job_id>/", views.JobDetail, "job"),
]
