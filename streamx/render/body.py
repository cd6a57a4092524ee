"""The selected content in the form that was asked for."""

from streamx.options import Options
from streamx.render.text import render_text
from streamx.scan.outline import Outline
from streamx.selection.spans import Span


def needs_markup(options: Options) -> bool:
    return options.content != "text"


def render_body(outline: Outline, spans: list[Span], options: Options, base: str | None) -> str:
    """`base` is the URL that relative links start from."""
    return render_text(outline, spans)
