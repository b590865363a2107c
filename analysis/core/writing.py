"""Tables as text, CSV and LaTeX."""

from collections.abc import Iterator, Mapping, Sequence

from analysis.core.tables import Cell, Column, Table, shown, shown_p
from treebank.formats import latex
from treebank.formats.text import one_line

ROWS_PER_PAGE = 50  # LaTeX cannot make a page of any height, nor of any width
MAX_CHARACTERS = 120
_OPENING = rf"""\documentclass[multi=result,border=8pt]{{standalone}}
{latex.FONTS}
\usepackage{{booktabs}}
\newenvironment{{result}}{{}}{{}}
\begin{{document}}"""
_PARTS = {"value": "", "low": " (low)", "high": " (high)", "p": " (p)"}


def csv_rows(table: Table) -> Iterator[list[object]]:
    """Unrounded numbers. The ends of an interval, and a p-value, each get a column."""
    rows = table.cells()
    wanted = [
        (at, part, column.title + ending)
        for at, column in enumerate(table.heads)
        for part, ending in _PARTS.items()
        if part == "value" or any(getattr(row[at], part) is not None for row in rows)
    ]
    yield [title for _, _, title in wanted]
    yield from ([getattr(row[at], part) for at, part, _ in wanted] for row in rows)


def text_lines(tables: Sequence[Table], about: Mapping[str, str]) -> Iterator[str]:
    yield from (f"{label}: {one_line(value)}\n" for label, value in about.items())
    for table in tables:
        yield f"\n{one_line(table.title)}\n"
        grid = _grid(table) if table.rows else []
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        for first, *rest in grid:
            yield "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]) + "\n"
        if table.note:
            yield one_line(table.note) + "\n"


def latex_lines(tables: Sequence[Table], about: Mapping[str, str]) -> Iterator[str]:
    """A document with a page for each `tabular`. Settings and notes stand in comments."""
    yield from (_comment(f"{label}: {value}") for label, value in about.items())
    yield _OPENING + "\n"
    for table in tables:
        heads, *rows = ([_latex(text) for text in row] for row in _grid(table))
        for start in range(0, len(rows) or 1, ROWS_PER_PAGE):
            yield "\n" + _comment(table.note)
            yield f"\\begin{{result}}\\begin{{tabular}}{{l{'r' * (len(heads) - 1)}}}\n"
            yield f"\\multicolumn{{{len(heads)}}}{{l}}{{\\bfseries{_latex(table.title)}}} \\\\\n"
            yield f"\\toprule\n{' & '.join(heads)} \\\\\n\\midrule\n"
            yield from (f"{' & '.join(row)} \\\\\n" for row in rows[start : start + ROWS_PER_PAGE])
            yield "\\bottomrule\n\\end{tabular}\\end{result}\n"
    yield latex.CLOSING + "\n"


def _grid(table: Table) -> list[list[str]]:
    heads = table.heads
    rows = ([*map(_written, row, heads)] for row in table.cells())
    return [[one_line(column.title) for column in heads], *rows]


def _written(cell: Cell, column: Column) -> str:
    if cell.value is None or isinstance(cell.value, str):
        return "–" if cell.value is None else one_line(cell.value)
    text = shown(cell.value, column)
    if cell.low is not None and cell.high is not None:
        text += f" [{shown(cell.low, column)}, {shown(cell.high, column)}]"
    return text if cell.p is None else f"{text} {shown_p(cell.p)}"


def _latex(text: str) -> str:
    """In braces, or `\\\\` would take a `[` or `*` that begins the next row for its own."""
    short = text if len(text) <= MAX_CHARACTERS else text[:MAX_CHARACTERS] + "…"
    return f"{{{latex.escape(short)}}}"


def _comment(text: str) -> str:
    """TeX reads `^^M` as a line's end, even here."""
    plain = "".join(char if char.isprintable() and char != "^" else " " for char in text[:2000])
    return f"% {plain}\n" if plain else ""
