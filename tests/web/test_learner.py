import pytest

from analysis import corpora
from analysis.studies import SECTIONS, STUDIES
from tests.web.helpers import MARKED, run_jobs, submit


@pytest.mark.parametrize("study", SECTIONS["Learner-corpus measures"], ids=lambda one: one.name)
def test_each_study_answers_in_one_click(cast, project, sentences, study):
    submit(cast.primary, sentences[0], MARKED)
    submit(cast.primary, sentences[1])
    address = cast.lead.post(f"{project.pages}analysis/{study.name}/", {}, format="multipart").url
    run_jobs()
    page = cast.viewer.get(address).text
    assert "/sentences/0/" in page and "too little" not in page.lower()


def test_raw_text_keeps_the_documents_own_breaks(project, sentences):
    corpus = corpora.load(project, STUDIES["accuracy"], corpora.WITH_PARSES).corpus
    first, second, third = (sentence.pk for sentence in sentences)
    assert corpus.gaps() == {(first, second): " ", (second, third): "\n\n"}
