from django.urls import path

from annotation import parser_views
from annotation.api import deleting, editing, review, work
from annotation.demo import views as demo
from annotation.pages import deleting as asking
from annotation.pages import review as review_pages
from annotation.pages import work as work_pages
from treebank.routes import PROJECT, SENTENCE, api

ANNOTATION = "annotations/<id:annotation_id>/"

urlpatterns = [
    path("demo/", demo.page, name="demo"),
    path(PROJECT + "parser/", parser_views.page, name="parser"),
    path(PROJECT + "work/", work_pages.sentences, name="work"),
    path(PROJECT + "annotations/", review_pages.annotations, name="annotations"),
    path(PROJECT + "adjudication/", review_pages.waiting, name="adjudication"),
    path(PROJECT + "delete/", asking.project, name="settings_delete"),
    path(PROJECT + "texts/<id:document_id>/delete/", asking.text, name="delete_text"),
    path(PROJECT + "team/<id:member_id>/remove/", asking.member, name="team_remove"),
    path(SENTENCE, work_pages.editor, name="editor"),
    path(SENTENCE + "adjudicate/", work_pages.editor, {"adjudicating": True}, name="adjudicate"),
    path(SENTENCE + "work/", review_pages.sentence, name="sentence"),
    path(SENTENCE + "assign/", review_pages.assign, name="assign"),
    path(ANNOTATION, review_pages.history, name="history"),
    path(ANNOTATION + "act/", review_pages.act, name="act"),
    api("demo/", demo.Demo, "demo"),
    api(PROJECT, deleting.ProjectDetail, "project"),
    api(PROJECT + "documents/<id:document_id>/", deleting.DocumentDetail, "document"),
    api(PROJECT + "parsers/", parser_views.Parsers, "parsers"),
    api(PROJECT + "parsers/<id:model_id>/use/", parser_views.UseParser, "use-parser"),
    api(PROJECT + "sentences/", work.Sentences, "sentences"),
    api(PROJECT + "next/", work.Next, "next"),
    api(PROJECT + "annotations/", review.Annotations, "annotations"),
    api(PROJECT + "adjudication/", review.Waiting, "waiting"),
    api(PROJECT + "adjudication/tally/", review.Tally, "tally"),
    api(SENTENCE, review.SentenceState, "sentence"),
    api(SENTENCE + "assign/", review.Assignment, "assign"),
    api(SENTENCE + "annotation/", editing.OwnAnnotation, "annotation"),
    api(SENTENCE + "annotation/notes/", editing.OwnNotes, "notes"),
    api(SENTENCE + "adjudication/", editing.Adjudication, "adjudication"),
    api(SENTENCE + "adjudication/notes/", editing.AdjudicationNotes, "adjudication-notes"),
    api(ANNOTATION, review.AnnotationDetail, "annotation-detail"),
    api(ANNOTATION + "revisions/", review.Revisions, "revisions"),
]
