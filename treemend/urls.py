from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import path, register_converter, reverse_lazy
from django.urls.converters import IntConverter
from rest_framework.authtoken.views import obtain_auth_token

from annotation import api as annotation_api
from annotation import pages as annotation_pages
from annotation import parser_views
from treebank import account_pages, api, pages


class IdConverter(IntConverter):
    regex = "[0-9]{1,18}"  # what a database can hold


register_converter(IdConverter, "id")


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    connection.ensure_connection()
    return HttpResponse("ok", content_type="text/plain")


change_password = auth.PasswordChangeView.as_view(
    template_name="form.html",
    success_url=reverse_lazy("home"),
    extra_context={"title": "Change your password", "action": "Change password"},
)
PROJECT = "projects/<id:project_id>/"

urlpatterns = [
    path("health/", health, name="health"),
    path("setup/<token>/", account_pages.first_account, name="setup"),
    path("join/<uidb64>/<token>/", account_pages.Join.as_view(), name="join"),
    path("login/", account_pages.Login.as_view(), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", change_password, name="password_change"),
    path("", pages.home, name="home"),
    path("demo/", annotation_pages.demo, name="demo"),
    path("projects/new/", pages.new_project, name="new_project"),
    path(PROJECT, annotation_pages.dashboard, name="dashboard"),
    path(PROJECT + "texts/", pages.texts, name="texts"),
    path(PROJECT + "texts/<id:document_id>/delete/", pages.delete_text, name="delete_text"),
    path(PROJECT + "jobs/<id:job_id>/", pages.steer_job, name="steer_job"),
    path(PROJECT + "team/", pages.team, name="team"),
    path(PROJECT + "team/<id:member_id>/", pages.change_member, name="change_member"),
    path(PROJECT + "settings/", pages.project_settings, name="settings"),
    path(PROJECT + "parser/", parser_views.page, name="parser"),
    path(PROJECT + "work/", annotation_pages.work, name="work"),
    path(PROJECT + "export/", annotation_pages.export, name="export"),
    path("sentences/<id:sentence_id>/", annotation_pages.editor, name="editor"),
    path("api/token/", obtain_auth_token, name="api-token"),
    path("api/demo/", annotation_api.Demo.as_view(), name="api-demo"),
    path("api/projects/", api.Projects.as_view(), name="api-projects"),
    *(
        path(f"api/{PROJECT}{rest}", view.as_view(), name=f"api-{name}")
        for rest, view, name in [
            ("", api.ProjectDetail, "project"),
            ("members/", api.Members, "members"),
            ("members/<id:member_id>/", api.MemberDetail, "member"),
            ("documents/", api.Documents, "documents"),
            ("documents/<id:document_id>/", api.DocumentDetail, "document"),
            ("jobs/", api.Jobs, "jobs"),
            ("jobs/<id:job_id>/", api.JobDetail, "job"),
            ("parsers/", parser_views.Parsers, "parsers"),
            ("parsers/<id:model_id>/use/", parser_views.UseParser, "use-parser"),
            ("sentences/", annotation_api.Sentences, "sentences"),
            ("next/", annotation_api.Next, "next"),
            ("dashboard/", annotation_api.Dashboard, "dashboard"),
            ("export/", annotation_api.Export, "export"),
            ("export/summary/", annotation_api.ExportSummary, "export-summary"),
        ]
    ),
    path(
        "api/sentences/<id:sentence_id>/annotation/",
        annotation_api.OwnAnnotation.as_view(),
        name="api-annotation",
    ),
]
