from dataclasses import asdict

import pytest
import tomlkit
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.guidance import scheme_text
from jobs.models import Job
from parsing.engine.splitting import split_text
from tests.trees import tree
from tests.web.helpers import MARKED, save, submit
from treebank.models import Project
from treebank.syntax.checks import check_all
from treebank.syntax.errors import InputError
from treebank.syntax.heads import head_index
from treebank.syntax.parseval import Rules
from treebank.syntax.scheme import LANGUAGES, shipped_scheme

ENGLISH = scheme_text.write(shipped_scheme("en"))


def put_scheme(cast, project, old, new, **fields):
    current = cast.lead.get(project.api + "scheme/").json()
    assert old in current["text"]
    current["text"] = current["text"].replace(old, new, 1)
    return cast.lead.put(project.api + "scheme/", current | fields)


def test_guidelines_are_markdown_with_trees_and_no_html(cast, project):
    text = "# Names\n<img src=x> [a](javascript:b)\n\n|a|\n|-:|\n\n```tree\n(NP (NN <b>))\n```"
    current = cast.lead.get(project.api + "guidelines/").json()
    cast.lead.put(project.api + "guidelines/", current | {"text": text})
    page = cast.primary.get(project.pages + "guidelines/").text
    for shown in ("<h1>Names</h1>", "&lt;img src=x", "data-tree", "noun phrase", "missing token"):
        assert shown in page
    for hidden in ("<img src=x", 'href="javascript', "style=", "<b>"):
        assert hidden not in page


@pytest.mark.parametrize(
    "page, texts",
    [
        ("guidelines/edit/", ["Theirs", "Mine"]),
        ("scheme/", [ENGLISH.replace("noun phrase", name) for name in ("Theirs", "Mine")]),
    ],
    ids=["guidelines", "scheme"],
)
def test_the_second_of_two_leads_is_shown_what_they_would_overwrite(cast, project, page, texts):
    def post(text, version):
        body = {"text": text, "version": version}
        return cast.lead.post(project.pages + page, body, format="multipart")

    opened = cast.lead.get(project.pages + page).context["version"]
    assert post(texts[0], opened).status_code == 302
    api = project.api + page.removesuffix("edit/")
    assert cast.lead.put(api, {"text": texts[1], "version": opened}).status_code == 409
    refused = post(texts[1], opened).context
    assert refused["text"] == texts[1] and "Theirs" in str(refused["differences"])
    assert "Theirs" in cast.viewer.get(project.pages + "guidelines/").text
    post(texts[1], refused["version"])
    assert "Mine" in cast.viewer.get(project.pages + "guidelines/").text


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_shipped_scheme_comes_back_from_its_text(language):
    scheme = shipped_scheme(language)
    assert asdict(scheme_text.read(scheme_text.write(scheme))) == asdict(scheme)


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ("[labels]", "[labels", "not valid TOML.*line"),
        ("[labels]", "[lables]", "cannot have “lables”"),
        ('sentence_label = "S"', "", "missing required field sentence_label"),
        ('sentence_label = "S"', 'sentence_label = "Z"', "cannot have “Z”"),
        ('"noun phrase"', "2027-01-01", "“labels.NP” must be text"),
        ('"noun phrase"', '"\\u0000"', "control character"),
        ('"noun phrase"', "[" * 1500, "nested too deeply"),
        ("[labels]", '[labels]\nNP_S = ""', "error suffix"),
        ("[heads]", '[heads]\nZ = [" "]', "heads.Z"),
        ("[checks]", '[checks]\nno-head = "loud"', "choose from error"),
        ('punkt = "en"', 'punkt = "../en"', "tokenising.punkt"),
        ('lexicon = "en"', 'lexicon = "xx"', "no lexicon"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_scheme_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(InputError, match=cause):
        scheme_text.read(ENGLISH.replace(old, new, 1))


atoms = st.sampled_from(["NP", "S", "left", "right NN", "off", "no-head", "n't", "a b", "İ x"])
atoms |= st.text("a.(\\*'- é\u0301\u200b", max_size=4)
values = atoms | st.booleans() | st.lists(atoms | st.lists(atoms, max_size=2), max_size=3)


@settings(max_examples=300)
@given(st.data())
def test_any_scheme_that_is_accepted_can_be_used(data):
    edited = {"name": "", "language": "", "sentence_label": "S", "punctuation": []}
    edited |= {"labels": {"S": "", "NP": ""}, "tags": {"NN": ""}}
    english = asdict(shipped_scheme("en"))
    key = data.draw(st.sampled_from([*english, *english["tokenising"]]))
    if key not in english:
        edited["tokenising"] = {key: data.draw(st.lists(atoms, max_size=3))}
    else:
        edited[key] = data.draw(st.dictionaries(atoms, values, max_size=1) | values)
    try:
        scheme = scheme_text.read(tomlkit.dumps(edited))
    except InputError:
        return
    text = "Mr. a.a don't (a-é) \\* ab İx a'a. It is"
    tokens = [text[start:end] for spans in split_text(text, scheme) for start, end in spans]
    assert all(tokens) and "".join(tokens) == text.replace(" ", "")
    assert head_index("NP", ["DT", "NN"], scheme) in (0, 1)
    assert "text-mismatch" not in str(check_all(tree(MARKED), "She opened the file.", scheme))
    assert Rules.of(scheme).describe()


def test_a_new_label_can_be_used_and_removing_it_then_says_so(cast, project, sentences):
    line, brackets = 'ZP = "zany phrase"\n', "(ROOT (ZP (UH lol)))"
    assert (
        save(cast.primary, sentences[2], brackets, corrected_text="lol", submit=True).status_code
        == 400
    )
    assert put_scheme(cast, project, "[labels]\n", "[labels]\n" + line).status_code == 200
    assert (
        save(cast.primary, sentences[2], brackets, corrected_text="lol", submit=True).status_code
        == 200
    )
    assert put_scheme(cast, project, "WHPP =", "Unused =").status_code == 200
    assert "the label “ZP”" in put_scheme(cast, project, line, "").json()["detail"]
    assert "the tag “PRP”" in put_scheme(cast, project, "\nPRP =", "\nPRO =").json()["detail"]
    assert put_scheme(cast, project, line, "", remove_in_use=True).status_code == 200
    assert not Job.objects.filter(kind="rescore").exists()


def test_a_change_of_punctuation_scores_again(cast, project, sentences):
    submit(cast.primary, sentences[0], MARKED)
    assert put_scheme(cast, project, 'punctuation = [",", ', "punctuation = [").status_code == 200
    assert Job.objects.filter(kind="rescore").count() == 1


def test_the_page_keeps_what_was_typed_and_loads_a_file_or_the_shipped_scheme(cast, project):
    def post(**fields):
        version = cast.lead.get(project.pages + "scheme/").context["version"]
        body = {"version": version, "text": "typed ="} | fields
        return cast.lead.post(project.pages + "scheme/", body, format="multipart").context

    assert (post()["text"], "not valid TOML" in post()["error"]) == ("typed =", True)
    downloaded = cast.lead.get(project.pages + "scheme.toml").text.replace("noun phrase", "nominal")
    as_notepad_saves_it = downloaded.replace("\n", "\r\n").encode("utf-8-sig")
    post(text=post(load="", file=SimpleUploadedFile("a.toml", as_notepad_saves_it))["text"])
    assert Project.objects.get().scheme.labels["NP"] == "nominal"
    post(text=post(shipped="")["text"])
    assert Project.objects.get().scheme_data == asdict(shipped_scheme("en"))
