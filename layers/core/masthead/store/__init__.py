"""Typed repositories over the one table."""
