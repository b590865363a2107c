"""The ways in: the first account, invitations, signing in, and a lost password."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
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
from treebank.models import User
from treebank.people import oidc, recovery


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


class ChoosePassword(auth.PasswordResetConfirmView):
    post_reset_login = True
    success_url = reverse_lazy("home")
    template_name = "registration/entry.html"
    user: User

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        if not self.validlink:
            return render(self.request, "registration/spent_link.html", status=404)
        return super().render_to_response(context | self.wording(), **options)

    def wording(self) -> dict[str, Any]:
        raise NotImplementedError


class Join(ChoosePassword):
    def get_user(self, uidb64: str) -> Any:
        user = super().get_user(uidb64)
        return user if user and user.is_invited else None

    def wording(self) -> dict[str, Any]:
        page = {"title": f"Welcome, {self.user}", "lede": "Choose a password.", "action": "Join"}
        return page | {"joining_provider": oidc.provider_name()}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "connect" in request.POST and oidc.provider_name():
            return oidc.connect(request, self.user)
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        recovery.note_joining(self.user)
        return super().form_valid(form)


class Reset(ChoosePassword):
    token_generator = recovery.ResetTokens()

    def wording(self) -> dict[str, Any]:
        return {
            "title": f"A new password for {self.user}",
            "lede": "This signs you out everywhere else, and revokes your API tokens.",
            "action": "Set the password",
        }

    def form_valid(self, form: Any) -> HttpResponse:
        token = self.request.session[auth.INTERNAL_RESET_SESSION_TOKEN]
        response = super().form_valid(form)
        recovery.shut_other_doors(self.user, token)
        return response


class Login(auth.LoginView):
    template_name = "registration/entry.html"

    def get_context_data(self, **options: Any) -> dict[str, Any]:
        context = super().get_context_data(**options) | {"title": "Sign in", "action": "Sign in"}
        if accounts.setup_token():
            context["lede"] = (
                "There is no account yet. Open the link that Treemend printed as it started."
            )
        return context | {"signing_in": True, "provider": oidc.provider_name()}


class AddressForm(forms.Form):
    address = forms.EmailField(label="Your mail address")


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    form = AddressForm(request.POST or None) if settings.MAIL_URL else None
    if form and form.is_valid():
        recovery.mail_links(form.cleaned_data["address"], request)
        messages.success(request, "If an account has this address, a link is on its way to it.")
        return redirect("login")
    return render(request, "registration/forgotten.html", {"form": form})
