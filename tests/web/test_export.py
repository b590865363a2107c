import io
import json
import zipfile

import pytest

from tests.web.helpers import MARKED, OTHER, run_jobs, save, submit
from treebank import projects


@pytest.fixture
def export(cast, project):
    def fetch(**query):
        archive = zipfile.ZipFile(
            io.BytesIO(cast.lead.get(project.api + "export/", query).getvalue())
        )
        return {name: archive.read(name).decode().splitlines() for name in archive.namelist()}

    return fetch


def test_the_files_align_and_hold_only_submitted_work(cast, sentences, export):
    submit(cast.primary, sentences[2], "(ROOT (INTJ (UH_X lol)))")
    submit(cast.primary, sentences[0], MARKED)
    save(cast.primary, sentences[0], OTHER)
    save(cast.primary, sentences[1])
    files = export(view="corrected")
    assert files["trees.ptb"] == [
        "(ROOT (S (NP (PRP She)) (VP (VBD opened) (NP (DT the) (NN file))) (. .)))",
        "",
    ]
    assert files["original.txt"] == ["She opened fiel.", "lol"]
    assert files["corrected.txt"] == ["She opened the file.", ""]
    assert [json.loads(line)["sentence"] for line in files["annotations.jsonl"]] == [1, 3]
    assert "(NP (DT_D the) (NN_S fiel))" in export()["trees.ptb"][0]
    assert "(NP (NN fiel))" in export(view="original")["trees.ptb"][0]


def test_line_breaks_in_a_correction_do_not_shift_the_lines(cast, sentences, export):
    save(
        cast.primary,
        sentences[0],
        MARKED,
        corrected_text="She\r\nopened\u2028the file.\n",
        submit=True,
    )
    assert export()["corrected.txt"] == ["She opened the file."]


def test_whose_trees(cast, project, sentences, export):
    submit(cast.primary, sentences[0], MARKED)
    submit(cast.secondary, sentences[0], OTHER)
    submit(cast.secondary, sentences[1])
    assert export()["corrected.txt"] == ["She opened the file."]
    assert export(annotator="secondary")["corrected.txt"] == ["She opened file.", "It works now."]
    assert cast.lead.get(project.api + "export/", {"annotator": "outsider"}).status_code == 400
    projects.remove_member(project.members.get(duty="primary"))
    run_jobs()
    assert export()["corrected.txt"] == ["It works now."]
    summary = cast.lead.get(project.api + "export/summary/").json()
    assert summary == {"trees": 1, "not_submitted": 1, "disputed": 1}
    assert export(annotator="primary")["corrected.txt"] == ["She opened the file."]


def test_the_trees_behind_agreement_can_be_exported(cast, sentences, export):
    for client, one in (cast.primary, MARKED), (cast.primary, OTHER), (cast.secondary, OTHER):
        submit(client, sentences[0], one)
    submit(cast.primary, sentences[1])
    files = export(annotator="primary", shared_with="secondary")
    assert files["corrected.txt"] == ["She opened the file."]
