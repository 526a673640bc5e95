"""The curator's word: marks, edits, revisions and approval."""
