"""The page and the API call that load the demo."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.demo import create_demo
from treebank import access
from treebank.serializers import ProjectSerializer


@require_POST
def page(request: HttpRequest) -> HttpResponse:
    return redirect("dashboard", create_demo(access.founder(request.user)).pk)


class Demo(APIView):
    @extend_schema(request=None, responses={202: ProjectSerializer})
    def post(self, request: Request) -> Response:
        """Make a demo project. Jobs then parse and annotate it."""
        return Response(ProjectSerializer(create_demo(access.founder(request.user))).data, 202)
