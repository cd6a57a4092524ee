"""Bytes in: files, pipes, URLs, archive records and HTTP bodies."""
