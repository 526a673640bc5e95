"""Errors. Step Functions matches them by exact class name, so the two it routes on have no subclasses."""


class MastheadError(Exception):
    """Something the user can put right. The message is one line: the cause, then the cure."""


class Outage(MastheadError):
    """A service did not answer. The state machine tries the step again."""


class Stopped(MastheadError):
    """Trying again cannot help (a rejected key, a spent budget). The run stops and can be resumed."""
