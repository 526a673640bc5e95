"""The desk: the command that opens it."""
