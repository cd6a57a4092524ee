"""The `auto` strategy. docs/selection.md describes its stages, and bench/training fits them."""
