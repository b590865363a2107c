from django.contrib.auth import views as auth
from django.urls import path, reverse_lazy
from rest_framework.authtoken.views import obtain_auth_token

from treebank import account_pages

change_password = auth.PasswordChangeView.as_view(
    template_name="form.html",
    success_url=reverse_lazy("home"),
    extra_context={"title": "Change your password", "action": "Change password"},
)

urlpatterns = [
    path("setup/<token>/", account_pages.first_account, name="setup"),
    path("join/<uidb64>/<token>/", account_pages.Join.as_view(), name="join"),
    path("login/", account_pages.Login.as_view(), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", change_password, name="password_change"),
    path("api/token/", obtain_auth_token, name="api-token"),
]
