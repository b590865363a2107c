"""The studies, a module each. None needs Django."""

from analysis.core.study import Study
from analysis.studies import corrections, errors, parsers, suffixes, training
from analysis.studies.learner import accuracy, collocations, complexity, vocabulary
from analysis.studies.spelling import study as spelling

SECTIONS: dict[str, list[Study]] = {
    "Errors and parsing": [
        errors.STUDY,
        parsers.STUDY,
        corrections.STUDY,
        training.STUDY,
        suffixes.STUDY,
        spelling.STUDY,
    ],
    "Learner-corpus measures": [
        accuracy.STUDY,
        complexity.STUDY,
        complexity.CHECK,
        vocabulary.STUDY,
        collocations.STUDY,
    ],
}
STUDIES = {study.name: study for section in SECTIONS.values() for study in section}
