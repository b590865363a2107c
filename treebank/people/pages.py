"""Pages for one's own account, for all accounts, and for a lost password."""

from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import PasswordChangeView
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from treebank import access, accounts
from treebank.forms import errors_to
from treebank.models import User
from treebank.people import account, administration, oidc, recovery, tokens
from treebank.syntax.errors import InputError

RIGHTS = ("is_staff", "is_superuser", "is_active")


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100, label="What is it for?")


class AddressForm(forms.Form):
    email = forms.EmailField(required=False, max_length=254, label="Mail address")
    password = forms.CharField(strip=False, widget=forms.PasswordInput, label="Your password")


class InvitationForm(forms.Form):
    username = forms.CharField(max_length=150)


@never_cache
def own_account(request: HttpRequest) -> HttpResponse:
    user, action = cast(User, request.user), request.POST.get("action")
    token_form = TokenForm(request.POST if action == "token" else None)
    address_form = AddressForm(request.POST if action == "address" else None, initial=vars(user))
    made = tokens.create(user, **token_form.cleaned_data) if token_form.is_valid() else None
    if address_form.is_valid():
        with errors_to(address_form):
            account.set_address(user, request, **address_form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect("account")
    if action == "connect" and oidc.provider_name():
        return oidc.connect(request, user)
    if action == "disconnect":
        try:
            account.disconnect(user)
        except InputError as error:
            messages.error(request, error.sentence)
        return redirect("account")
    context = {
        "made": made,
        "tokens": tokens.tokens_of(user),
        "token_form": TokenForm() if made else token_form,
        "address_form": settings.MAIL_URL and user.has_usable_password() and address_form,
        "provider": oidc.provider_name(),
        "connected": user.identities.filter(issuer=settings.OIDC_ISSUER).exists(),
    }
    return render(request, "registration/account.html", context)


class ChangePassword(PasswordChangeView):
    form_class = account.PasswordForm
    template_name = "form.html"
    success_url = reverse_lazy("account")
    extra_context = {"title": "Change your password", "action": "Change password"}

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(tokens.tokens_of(request.user), pk=token_id)
    token.delete()
    messages.success(request, f"“{token.name}” no longer works.")
    return redirect("account")


@never_cache
def all_accounts(request: HttpRequest) -> HttpResponse:
    administration.administrator(request.user)
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        with errors_to(form):
            user = administration.create(is_staff=True, **form.cleaned_data)
            return redirect("account_link", user.pk)
    page = Paginator(administration.everyone(), 100).get_page(request.GET.get("page"))
    return render(request, "registration/accounts.html", {"form": form, "page": page})


@require_POST
def change_account(request: HttpRequest, user_id: int) -> HttpResponse:
    by, user = administration.administrator(request.user), get_object_or_404(User, pk=user_id)
    try:
        administration.change(by, user, **{right: right in request.POST for right in RIGHTS})
        messages.success(request, f"Saved the rights of {user}.")
    except InputError as error:
        messages.error(request, error.sentence)
    return redirect("accounts")


def account_link(request: HttpRequest, user_id: int) -> HttpResponse:
    by, user = administration.administrator(request.user), get_object_or_404(User, pk=user_id)
    return _link_page(request, by, user, {"invitation": accounts.invitation_link(user, request)})


def reset_link(request: HttpRequest, project_id: int, member_id: int) -> HttpResponse:
    lead = access.lead(request.user, project_id)
    user = get_object_or_404(lead.project.members, pk=member_id).user
    return _link_page(request, lead.user, user, {"member": lead})


@never_cache
def _link_page(request: HttpRequest, by: User, user: User, context: dict[str, Any]) -> HttpResponse:
    try:
        context["link"] = recovery.link_for(by, user, request)
    except InputError as error:
        context["obstacle"] = error.sentence
    return render(request, "registration/link.html", context | {"owner": user})
