from typing import Any

from django import forms

from exchange.exporting.choices import ExportOptions
from exchange.importing.choices import Consent, ImportOptions
from exchange.importing.preview import Preview
from exchange.options import form_for
from treebank.formats.records import NONE

OptionsForm: Any = form_for(ImportOptions)
ConsentForm = form_for(Consent)
ExportForm = form_for(ExportOptions)
_TABLES = {"csv", "xlsx", "jsonl"}


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class PasteForm(forms.Form):
    text = forms.CharField(
        label="Paste text",
        strip=False,
        widget=forms.Textarea({"rows": 5}),
        help_text="Leave it as its writers did. A blank line always ends a sentence.",
    )
    name = forms.CharField(max_length=200, required=False, help_text="Optional.")


class UploadForm(forms.Form):
    uploads = forms.Field(
        label="Files",
        widget=FilesInput,
        help_text="Text, bracketed trees, TIGER-XML, CSV, TSV, xlsx, JSON Lines, CoNLL-U or M2;"
        " or a zip or gzip of them. Up to 250 MB.",
    )
    corrected = forms.FileField(
        label="Corrected text",
        required=False,
        help_text="Optional, for one file: a line for each of its lines or trees.",
    )


class RestoreForm(forms.Form):
    archive = forms.FileField(help_text="A file from the Export page of any Treemend site.")
    own_name = forms.CharField(
        label="Your name in the archive",
        max_length=150,
        required=False,
        help_text="Optional. That person’s work becomes yours. The others keep their names but get"
        " no account: add them to the team, and then hand their work over on the Texts page.",
    )


class HandOverForm(forms.Form):
    name = forms.CharField()
    username = forms.CharField()


def fit_to(form: forms.Form, preview: Preview | None) -> None:
    """Offer what these files have, and hide the options that do not bear on them."""
    preview = preview or Preview()
    kinds, counts = {file.kind for file in preview.files}, preview.counts
    has_trees = bool(
        kinds & {"brackets", "tiger"} or counts.get("trees") or form["trees_as"].value() != "start"
    )
    columns = [(name, name) for name in preview.choices.get("columns", ())]
    offered = {
        "text_column": [("", "Recognise it"), *columns],
        "corrected_column": [("", "Recognise it"), (NONE, "None"), *columns],
        "document_column": [("", "Recognise it"), (NONE, "None"), *columns],
        "sheet": [
            ("", "Recognise it"),
            *((name, name) for name in preview.choices.get("sheets", ())),
        ],
        "m2_annotator": [(name, name) for name in preview.choices.get("m2_annotators", "0")],
    }
    for name, choices in offered.items():
        form.fields[name].widget = forms.Select(choices=choices)
    may_attach = has_trees or bool(
        kinds - {"text"} or counts.get("corrections") or counts.get("unchanged")
    )
    shown = {
        "trees_as": has_trees or "jsonl" in kinds,
        "annotator": has_trees or "jsonl" in kinds,
        "layout": bool(kinds & {"text", *_TABLES}),
        **dict.fromkeys(
            ["text_column", "corrected_column", "document_column"], bool(kinds & _TABLES)
        ),
        "sheet": len(offered["sheet"]) > 2,
        "m2_annotator": "m2" in kinds,
        "existing": may_attach,
        "replace": may_attach or bool(preview.faults),
    }
    for name, show in shown.items():
        if not show:
            form.fields[name].widget = forms.HiddenInput()
