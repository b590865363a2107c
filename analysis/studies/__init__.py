"""The studies, a module each. None needs Django."""

from analysis.core.study import Study
from analysis.studies import errors

SECTIONS: dict[str, list[Study]] = {
    "Errors and parsing": [
        errors.STUDY,
    ],
}
STUDIES = {study.name: study for section in SECTIONS.values() for study in section}
