"""The jobs of search and fixes."""

from jobs.runner import step
from search import applying, report, segments

step(segments.BUILD)(segments.build)
step(report.REPORT)(report.make)
step(applying.FIX)(applying.advance_job)
