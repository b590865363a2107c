from annotation.assist import api as views
from treebank.routes import SENTENCE, api

urlpatterns = [
    api(f"{SENTENCE}proposal/", views.Proposal, "proposal"),
    api(f"{SENTENCE}advice/", views.Advice, "advice"),
]
