"""The report's markup. All that comes from the inspected page is escaped, and nothing is linked."""

from base64 import b64encode
from hashlib import sha256
from html import escape

import orjson

from streamx.render.report.facts import block_facts, view_of
from streamx.render.report.script import SCRIPT
from streamx.render.report.style import STYLE
from streamx.scan import flags
from streamx.scan.outline import Block
from streamx.selection.spans import Selection

type Origins = dict[str, tuple[str | list[str], str]]


def report(name: str, selections: dict[str, Selection], metadata: Origins, shown: str) -> str:
    """`selections` are of one outline, by strategy. The report opens on the one that is `shown`."""
    outline = selections[shown].outline
    blocks = block_facts(outline)
    views = {strategy: view_of(selection, blocks) for strategy, selection in selections.items()}
    data = orjson.dumps({"blocks": blocks, "views": views}).decode().replace("<", "\\u003c")
    title = escape(str(metadata["title"][0]) if "title" in metadata else name)
    choices = "".join(
        f'<label><input type="radio" name="strategy" value="{strategy}"'
        f"{' checked' if strategy == shown else ''}><b>{strategy}</b>"
        f"<small>{view['words']:,} words</small></label>"
        for strategy, view in views.items()
    )
    text = "\n".join(map(_block, outline.blocks, views[shown]["states"], strict=True))
    rows = "".join(_field(field, *claim) for field, claim in metadata.items())
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src {_digest(STYLE)}; script-src {_digest(SCRIPT)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · streamx inspect</title>
<style>{STYLE}</style>
<header><p>streamx inspect</p><h1 dir="auto">{title}</h1><p>{escape(name)}</p></header>
<nav aria-label="View">
<div id="controls">
<div id="strategies" role="radiogroup" aria-label="Strategy">{choices}</div>
<p id="summary" aria-live="polite"></p>
<label><input type="checkbox" id="kept-only"> Hide what is dropped</label>
</div>
<svg id="plot" role="img" aria-label="Each block's density" preserveAspectRatio="none">
<path id="dropped-bars"/><path id="kept-bars"/><rect id="cursor" height="100"/></svg>
<div id="legend"><span>Composite density of each block, in page order, on a log scale</span>
<span><i class="kept"></i> kept <i></i> dropped</span>
<span><span id="measure"></span> 0 <i class="scale"></i> 1</span></div>
</nav>
<main>
<div id="text">{text or "<p>The page has no text.</p>"}</div>
<aside><h2>Metadata</h2>{f"<dl>{rows}</dl>" if rows else "<p>None was found.</p>"}</aside>
</main>
<div id="counters" role="tooltip" hidden></div>
<script type="application/json" id="data">{data}</script>
<script>{SCRIPT}</script>
</html>
"""


def _block(block: Block, state: str) -> str:
    own = block.box.flags
    kind = " heading" if own & flags.HEADING else " code" if own & flags.VERBATIM else ""
    return (
        f'<div class="block{kind}" data-index="{block.index}" data-state="{state}" tabindex="0">'
        f'<p dir="auto">{escape(block.text, quote=False)}</p></div>'
    )


def _field(field: str, value: str | list[str], origin: str) -> str:
    text = escape(value if isinstance(value, str) else ", ".join(value))
    return f'<dt>{field}</dt><dd><span dir="auto">{text}</span><small>{escape(origin)}</small></dd>'


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
