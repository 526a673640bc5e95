"""Setting up and looking after a newsletter's project."""
