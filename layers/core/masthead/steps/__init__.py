"""Steps read, call rules and the model, and write. Only the state machine knows their order."""
