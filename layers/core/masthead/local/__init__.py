"""The deployed state machine and handlers, run in process on a laptop."""
