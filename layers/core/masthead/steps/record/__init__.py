"""The record of a run, and why each story was in or out."""
