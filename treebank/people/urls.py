from django.contrib.auth import views as auth
from django.urls import path

from treebank.people import api as views
from treebank.people import entry, oidc, pages
from treebank.routes import PROJECT, api

ACCOUNT = "accounts/<id:user_id>/"

urlpatterns = [
    path("setup/<token>/", entry.first_account, name="setup"),
    path("join/<uidb64>/<token>/", entry.Join.as_view(), name="join"),
    path("login/", entry.Login.as_view(), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("login/forgotten/", entry.forgotten, name="forgotten"),
    path("reset/<uidb64>/<token>/", entry.Reset.as_view(), name="reset"),
    path("oidc/", oidc.start, name="oidc_start"),
    path("oidc/return/", oidc.finish, name="oidc_return"),
    path("password/", pages.ChangePassword.as_view(), name="password_change"),
    path("account/", pages.own_account, name="account"),
    path("account/tokens/<id:token_id>/revoke/", pages.revoke_token, name="revoke_token"),
    path("accounts/", pages.all_accounts, name="accounts"),
    path(ACCOUNT, pages.change_account, name="change_account"),
    path(ACCOUNT + "link/", pages.account_link, name="account_link"),
    path(PROJECT + "team/<id:member_id>/link/", pages.reset_link, name="reset_link"),
    api("token/", views.SignIn, "token"),
    api("account/", views.OwnAccount, "own-account"),
    api("account/password/", views.OwnPassword, "own-password"),
    api("account/connection/", views.OwnConnection, "own-connection"),
    api("account/tokens/", views.Tokens, "own-tokens"),
    api("account/tokens/<id:token_id>/", views.TokenDetail, "own-token"),
    api("accounts/", views.Accounts, "accounts"),
    api(ACCOUNT, views.AccountDetail, "account"),
    api(ACCOUNT + "link/", views.AccountLink, "account-link"),
    api(PROJECT + "members/<id:member_id>/link/", views.MemberLink, "reset-link"),
]
