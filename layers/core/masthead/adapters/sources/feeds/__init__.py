"""Feeds, lists of feeds and pages, from the web or from files."""
