"""Ingest: the morning's reading of feeds and other sources, and the classification of what is new."""
