"""From an outline to the spans of text that are its main content."""
