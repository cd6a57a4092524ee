"""The selected content in the form that was asked for. Each form is imported on first use."""

from streamx.options import Options
from streamx.render.text import render_text
from streamx.scan.outline import Outline
from streamx.selection.spans import Span


def render_body(outline: Outline, spans: list[Span], options: Options, base: str | None) -> str:
    """`base` is the URL that relative links start from."""
    if options.content == "text":
        return render_text(outline, spans)
    if options.content == "original":
        from streamx.render.original import to_original, uncleaned

        # Distillery's scoring has left out its own cleaning, and a selector means what it says.
        is_exact = options.strategy == "paragraphs" or options.select or options.rule
        if options.dirty and not is_exact:
            spans = uncleaned(outline, spans)
        return to_original(outline, spans, options.images, options.dirty)
    from streamx.render import html, markdown, structure

    root = structure.structure_of(outline, spans, base, options.links, options.images)
    return markdown.to_markdown(root) if options.content == "markdown" else html.to_html(root)
