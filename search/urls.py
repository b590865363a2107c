from django.urls import path

from search import api as views
from search import pages
from treebank.routes import PROJECT, SENTENCE, api

SEARCH = f"{PROJECT}search/"
FIX = f"{SEARCH}fixes/<id:fix_id>/"

urlpatterns = [
    path(SEARCH, pages.search, name="search"),
    path(f"{SEARCH}consistency/", pages.consistency, name="search_consistency"),
    path(f"{SEARCH}fixes/", pages.fixes, name="search_fixes"),
    path(FIX, pages.fix, name="search_fix"),
    api(SEARCH, views.Search, "search"),
    api(f"{SEARCH}counts/", views.Counts, "search-counts"),
    api(f"{SEARCH}consistency/", views.Consistency, "consistency"),
    api(f"{SEARCH}fixes/", views.Fixes, "fixes"),
    api(FIX, views.FixDetail, "fix"),
    api(f"{FIX}hits/", views.FixHits, "fix-hits"),
    api(f"{FIX}changes/", views.FixChanges, "fix-changes"),
    api(f"{FIX}apply/", views.ApplyFix, "fix-apply"),
    api(f"{FIX}undo/", views.UndoFix, "fix-undo"),
    api(f"{SENTENCE}precedents/", views.Precedents, "precedents"),
]
