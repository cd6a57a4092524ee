"""The single pass: bytes to parser events to a flat outline of the page."""
