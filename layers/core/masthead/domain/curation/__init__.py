"""The curator's word: edits, revisions and approval."""
