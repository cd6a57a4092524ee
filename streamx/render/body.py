"""The selected content in the form that was asked for. Each form is imported on first use."""

from streamx.options import Options
from streamx.render.text import render_text
from streamx.scan.outline import Outline
from streamx.selection.spans import Span


def needs_markup(options: Options) -> bool:
    return options.content != "text" or "blocks" in options.include


def render_body(outline: Outline, spans: list[Span], options: Options, base: str | None) -> str:
    """`base` is the URL that relative links start from."""
    if options.content == "text":
        return render_text(outline, spans)
    from streamx.render import html, markdown, structure

    root = structure.structure_of(outline, spans, base, options.links, options.images)
    return markdown.to_markdown(root) if options.content == "markdown" else html.to_html(root)
