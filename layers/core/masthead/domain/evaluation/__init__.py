"""Evaluation: each member alone with each article, and the shortlist that comes of it."""
