"""Each module here has `register(app)`, and imports what is slow inside its commands: `--help` loads them all."""
