"""Two questions from the editor. Neither stores anything."""

import logging
from typing import TYPE_CHECKING, Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation import access
from annotation.assist import shapes
from annotation.assist.tagger import tagger_for
from parsing import parsers
from treebank.api import validated
from treebank.formats.jsonl import to_data
from treebank.models import Member, Project, Sentence
from treebank.syntax.checks import check_draft
from treebank.syntax.errors import InputError

if TYPE_CHECKING:
    from parsing.engine.parser import Parser

log = logging.getLogger(__name__)


class Proposal(APIView):
    @extend_schema(request=shapes.TypingSerializer, responses=shapes.ProposalSerializer)
    def post(self, request: Request, sentence_id: int) -> Response:
        """The tree with the marks that make it spell the corrected text."""
        from parsing.engine.advice import hints_data
        from parsing.engine.marking import propose

        member, sentence, asked = _question(request, sentence_id, shapes.TypingSerializer)
        project, text = sentence.project, asked["corrected_text"]
        parser, scheme = _working_parser(project), project.scheme
        reparse = bool(asked["reparse"] and parser and text.strip()) and _began_with_a_parse(
            member, sentence
        )
        tree = propose(asked["tree"], text, parser, scheme, text=sentence.text, reparse=reparse)
        return Response(
            {
                "tree": to_data(tree),
                "reparsed": reparse,
                "hints": hints_data(text, scheme, tagger_for(sentence)),
            }
        )


class Advice(APIView):
    @extend_schema(request=shapes.DraftSerializer, responses=shapes.AdviceSerializer)
    def post(self, request: Request, sentence_id: int) -> Response:
        """The parser’s opinion of each span and token, its close readings, hints and checks."""
        from parsing.engine.advice import advise

        _, sentence, asked = _question(request, sentence_id, shapes.DraftSerializer)
        project, text = sentence.project, asked["corrected_text"]
        return Response(
            advise(
                _working_parser(project), asked["tree"], text, project.scheme, tagger_for(sentence)
            )
        )


def _question(
    request: Request, sentence_id: int, shape: type[shapes.DraftSerializer]
) -> tuple[Member, Sentence, dict[str, Any]]:
    member, sentence = access.editable(request.user, sentence_id)
    asked = validated(shape, request.data)
    if problems := check_draft(asked["tree"], asked["corrected_text"], sentence.tokens):
        raise InputError(problems[0].message)
    return member, sentence, asked


def _began_with_a_parse(member: Member, sentence: Sentence) -> bool:
    """An imported tree and an adjudicator's are people's work, which no parser may replace."""
    return member.annotates and not sentence.parses.filter(model=None).exists()


def _working_parser(project: Project) -> "Parser | None":
    model = parsers.current(project)
    try:
        return parsers.parser_of(model) if model else None
    except InputError as error:
        log.warning("The editor goes without a parser: %s", error)
        return None
