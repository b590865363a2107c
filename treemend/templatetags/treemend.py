"""Template tags for all pages."""

import json
from collections.abc import Iterable

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html

from treebank.formats.jsonl import to_data
from treebank.formats.ptb import write_tree
from treebank.syntax.tree import Tree

register = template.Library()


@register.simple_tag
def tree_figures() -> str:
    """For the head of a page that uses `tree_figure`."""
    return format_html(
        '<link rel="stylesheet" href="{}"><script type="module" src="{}"></script>',
        static("css/tree.css"),
        static("js/figure.js"),
    )


@register.simple_tag
def tree_figure(tree: Tree, highlight: Iterable[int] = ()) -> str:
    """A drawing of the tree. `highlight` holds places in `tree.nodes()`."""
    return format_html(
        '<figure class="tree" data-tree="{}" data-highlight="{}">{}</figure>',
        json.dumps(to_data(tree), ensure_ascii=False),
        json.dumps(sorted(highlight)),
        write_tree(tree),
    )


@register.simple_tag(takes_context=True)
def tab(context: template.Context, name: str, title: str, *related: str) -> str:
    """A link to a project's page. It is current on that page, on those whose names begin with its
    name and an underscore, and on the `related` ones."""
    here = context["request"].resolver_match.url_name
    current = here.partition("_")[0] in (name, *related)
    address = reverse(name, args=[context["member"].project_id])
    return format_html(
        '<a href="{}" aria-current="{}">{}</a>', address, "page" if current else "false", title
    )
