"""Files and HTML as numbered sentences."""
