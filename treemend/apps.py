from importlib import import_module

from django.apps import AppConfig


class TreemendConfig(AppConfig):
    name = "treemend"

    def ready(self) -> None:
        for module in ("treemend.celery", "parsing.tasks", "annotation.tasks"):
            import_module(module)
