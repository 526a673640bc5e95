"""Masthead: a panel that disagrees, for one person who curates a weekly newsletter."""
