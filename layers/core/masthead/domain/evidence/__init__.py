"""Evidence: whether a sentence is borne out by its sources."""
