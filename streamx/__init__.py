"""Streaming, low-memory extraction of the main content and metadata of web pages."""
