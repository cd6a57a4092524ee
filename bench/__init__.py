"""Measures streamx and its peers, and trains its model. See docs/benchmarks.md."""
