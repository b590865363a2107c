from importlib import import_module

from django.apps import AppConfig
from threadpoolctl import threadpool_limits


class ScoresConfig(AppConfig):
    name = "scores"

    def ready(self) -> None:
        # On a busy machine, BLAS's threads wait longer for each other than our small products take.
        import_module("numpy")
        threadpool_limits(1, "blas")
