"""The Celery app."""

from celery import Celery

app = Celery("treemend")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
