"""Pages for the first account, invitations and signing in."""

from typing import Any

from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.crypto import constant_time_compare

from treebank import accounts
from treebank.forms import FirstAccountForm


@login_not_required
@transaction.atomic
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    expected = accounts.setup_token()
    if expected is None or not constant_time_compare(token, expected):
        return render(request, "registration/spent_link.html", status=404)
    form = FirstAccountForm(request.POST or None)
    if form.is_valid():
        form.instance.is_staff = form.instance.is_superuser = True
        login(request, form.save())
        accounts.share_demos()
        return redirect("home")
    context = {
        "form": form,
        "title": "Welcome to Treemend",
        "lede": "Create the first account. It can start projects and invite annotators.",
        "action": "Create account",
    }
    return render(request, "form.html", context)


class Join(auth.PasswordResetConfirmView):
    post_reset_login = True
    success_url = reverse_lazy("home")

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        if not self.validlink:
            return render(self.request, "registration/spent_link.html", status=404)
        page = {"title": f"Welcome, {self.user}", "lede": "Choose a password.", "action": "Join"}
        return render(self.request, "form.html", context | page)


class Login(auth.LoginView):
    template_name = "form.html"

    def get_context_data(self, **options: Any) -> dict[str, Any]:
        context = super().get_context_data(**options) | {"title": "Sign in", "action": "Sign in"}
        if accounts.setup_token():
            context["lede"] = (
                "There is no account yet. Open the link that Treemend printed as it started."
            )
        return context
