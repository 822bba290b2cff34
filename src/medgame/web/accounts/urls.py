from django.urls import path

from medgame.web.accounts import views

app_name = "accounts"
urlpatterns = [
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("account/", views.account, name="account"),
    path("account/<int:user>/token/", views.token, name="token"),
    path("teachers/", views.teachers, name="teachers"),
    path("invitations/<int:invitation>/withdraw/", views.withdraw_invitation, name="withdraw"),
    path("link/<slug:token>/", views.follow_link, name="link"),
]
