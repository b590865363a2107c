import csv
import io
import json
import zipfile

import nltk
import openpyxl
import pytest
from django.core.management import CommandError, call_command

from exchange.exporting.choices import FORMATS
from exchange.importing.choices import ImportOptions
from tests.trees import AWKWARD, tree
from tests.web.files import file_of, import_now
from tests.web.helpers import MARKED, OTHER, run_jobs, save, submit, url
from treebank import membership, projects
from treebank.formats.jsonl import write_record
from treebank.syntax.tree import Tree

RISKY = ["=1+1", "+1", "-2", "@a", "#N/A"]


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
    membership.remove_member(project.members.get(duty="primary"))
    run_jobs()
    assert export()["corrected.txt"] == ["It works now."]
    summary = cast.lead.get(project.api + "export/summary/").json()
    assert [summary[key] for key in ("trees", "not_submitted", "disputed")] == [1, 1, 1]
    assert export(annotator="primary")["corrected.txt"] == ["She opened the file."]


def test_the_trees_behind_agreement_can_be_exported(cast, sentences, export):
    for client, one in (cast.primary, MARKED), (cast.primary, OTHER), (cast.secondary, OTHER):
        submit(client, sentences[0], one)
    submit(cast.primary, sentences[1])
    files = export(annotator="primary", shared_with="secondary")
    assert files["corrected.txt"] == ["She opened the file."]


@pytest.fixture
def fetch(cast, project):
    return lambda **query: cast.lead.get(project.api + "export/", query).getvalue()


@pytest.fixture
def awkward(project):
    """Gold in ten documents, with awkward words, names and metadata."""
    groups = [AWKWARD, *([word] for word in RISKY), ["a"], ["b"], ["c"]]
    trees = [
        Tree("ROOT", (Tree("NP", tuple(Tree("NN", word=word) for word in group)),))
        for group in groups
    ]
    names = ["../a", "CON", "a.txt", "A", *RISKY, "é"]
    lines = [
        write_record(
            one, {"document": name, "metadata": {"=L1": "=2"}, "document_metadata": {"k": "v"}}
        )
        for one, name in zip([*trees, tree(MARKED)], names, strict=True)
    ]
    import_now(project, [file_of("a.jsonl", "\n".join(lines))], ImportOptions("gold"))
    return [*trees, tree(MARKED)]


@pytest.mark.parametrize("to", ["bundle", "jsonl", "csv", "xlsx", "tiger", "ptb", "indented"])
def test_an_export_imports_again(project, awkward, fetch, to):
    other = projects.create_project(lead=None, name="Other")
    import_now(other, [file_of(f"again.{to}", fetch(to=to))], ImportOptions("gold"))
    again = [one.submission.tree for one in other.gold.order_by("sentence")]
    assert again[:-1] == awkward[:-1] and again[-1].words() == awkward[-1].words()
    assert (again[-1] == awkward[-1]) == (to not in ("ptb", "indented"))
    if to == "jsonl":
        columns = "text", "offsets", "metadata", "document__name", "document__metadata"
        assert [*other.sentences.values_list(*columns)] == [
            *project.sentences.values_list(*columns)
        ]


@pytest.mark.parametrize("to", ["bundle", "jsonl", "csv", "xlsx"])
def test_marks_without_forms_gain_none_on_the_way(project, fetch, export, to):
    bare = "(ROOT (NP (DT_D the) (NN_S fiel)))"
    import_now(project, [file_of("a.ptb", bare)], ImportOptions("gold"))
    assert export()["corrected.txt"] == [""]
    other = projects.create_project(lead=None, name="Other")
    import_now(other, [file_of(f"again.{to}", fetch(to=to))], ImportOptions("gold"))
    assert other.gold.get().submission.tree == project.gold.get().submission.tree


@pytest.mark.parametrize("to", ["m2", "conllu", "tokens"])
def test_tokens_survive_the_formats_without_trees(project, awkward, fetch, to):
    other = projects.create_project(lead=None, name="Other")
    import_now(
        other,
        [file_of(f"a.{to}", fetch(to=to, view="original"))],
        ImportOptions(layout="tokenized"),
    )
    assert [one.tokens for one in other.sentences.all()] == [
        one.tokens for one in project.sentences.all()
    ]


def test_nltk_loads_the_bracket_files(awkward, fetch):
    lines = fetch(to="ptb", root="unlabelled").decode().splitlines()
    theirs = [nltk.Tree.fromstring(line) for line in lines]
    assert [(one.label(), len(one.leaves())) for one in theirs] == [
        ("", len(one.words())) for one in awkward
    ]


def test_no_cell_becomes_a_formula(awkward, fetch):
    cells = [cell for row in csv.reader(io.StringIO(fetch(to="csv").decode())) for cell in row]
    assert "'=1+1" in cells and not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    sheet = openpyxl.load_workbook(io.BytesIO(fetch(to="xlsx"))).active
    assert {cell.data_type for row in sheet for cell in row if cell.value in RISKY} == {"s"}
    assert sheet["A6"].value == "=1+1"


@pytest.mark.parametrize("to", sorted(FORMATS.keys() - {"latex"}))
def test_each_document_gets_files_of_its_own_with_safe_names(awkward, fetch, to):
    archive = zipfile.ZipFile(io.BytesIO(fetch(to=to, layout="documents")))
    stems = list(dict.fromkeys(name.split(".")[0] for name in archive.namelist()))
    assert stems == ["a", "_CON", "a-2", "A-3", "1_1", "1", "-2", "a-4", "N_A", "é"]
    assert all(map(archive.read, archive.namelist()))


def test_splits_part_whole_documents_and_obey_metadata(cast, project, awkward, export):
    project.documents.filter(name="é").update(metadata={"split": "test"})
    files = export(to="ptb", layout="splits")
    assert [len(files[f"{name}.ptb"]) for name in ("train", "dev", "test")] == [8, 1, 1]
    assert "fiel" in files["test.ptb"][0] and "é,test,1" in files["splits.csv"]
    assert export(to="ptb", layout="splits") == files
    summary = cast.lead.get(project.api + "export/summary/", {"layout": "splits"}).json()
    assert summary["splits"][0] == {"name": "train", "documents": 8, "trees": 8}


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"layout": "splits"}, "at least 3 documents"),
        ({"shares": "80/10"}, "add up to 100"),
        ({"to": "latex"}, "for one tree"),
        ({"document": "other"}, "no document named"),
        ({"document": "posts", "number": 2}, "no submitted tree"),
        ({"veiw": "original"}, "no option “veiw”"),
    ],
)
def test_what_cannot_be_exported_is_refused_with_its_cause(
    cast, project, sentences, query, message
):
    submit(cast.primary, sentences[0], MARKED)
    assert message in cast.lead.get(project.api + "export/", query).json()["detail"]


def test_latex_for_one_tree(cast, sentences, fetch):
    for sentence in sentences:
        submit(cast.primary, sentence)
    text = fetch(to="latex", sentence=sentences[2].pk).decode()
    assert text.count("begin{forest}") == 1 and "{lol}" in text


def test_a_lead_who_annotates_stays_blind(cast, project, sentences):
    membership.change_member(project.members.get(role="lead"), duty="secondary")
    submit(cast.primary, sentences[0], MARKED)
    summary = cast.lead.get(project.api + "export/summary/").json()
    assert (summary["trees"], summary["hidden"]) == (0, 1)
    assert "you have yet to annotate them" in cast.lead.get(project.pages + "export/").text
    assert cast.lead.get(project.api + "archive/").status_code == 403
    assert cast.lead.get(url(sentences[0])).status_code == 200


def test_the_command_leaves_no_half_file(project, awkward, tmp_path, capsys):
    path = tmp_path / "out.ptb"
    call_command("export", project.pk, "--to=ptb", f"--out={path}")
    assert "10 trees of gold" in capsys.readouterr().out
    with pytest.raises(CommandError):
        call_command("export", project.pk, "--document=é", "--number=9", f"--out={path}")
    assert len(path.read_text("utf-8").splitlines()) == 10 and [*tmp_path.iterdir()] == [path]
