"""Runs: the frozen week or question, its pool, and its attempts."""
