"""The question that drafts a panel for a new field."""
