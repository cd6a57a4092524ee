"""Corpus filters. Each is off by default, and loads its libraries only when it is on."""
