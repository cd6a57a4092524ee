"""From selected spans to text, Markdown or HTML."""
