"""The questions put to models: their prompts, reply schemas and the faults that earn a second try."""
