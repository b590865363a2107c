"""The jobs of the crowd app."""

from crowd import studies
from crowd.fluency import loading
from jobs.runner import step

step(studies.MEASURE)(loading.measure_some)
