from importlib import import_module

from django.apps import AppConfig


class RecuttingConfig(AppConfig):
    name = "annotation.recutting"

    def ready(self) -> None:
        import_module(f"{self.name}.tasks")
