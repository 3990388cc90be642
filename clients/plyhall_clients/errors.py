"""Errors that the user can fix, which are shown as one line without a traceback."""


class UserError(Exception):
    """An error whose message names the cause and the remedy."""


class CannotConnect(UserError):
    """The server cannot be reached, or has stopped."""
