"""Failures that are the user's to mend, and so are shown as one line."""


class UserError(Exception):
    """The message names the cause and the remedy."""


class CannotConnect(UserError):
    """There is no server to talk to, or no longer."""
