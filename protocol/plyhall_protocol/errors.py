"""The errors with which a server refuses a request."""

from enum import StrEnum


class ErrorCode(StrEnum):
    """The `code` of an `error` message."""

    BAD_FRAME = "bad_frame"
    BAD_REQUEST = "bad_request"
    UNKNOWN_REQUEST = "unknown_request"
    VERSION = "version"
    NAME_TAKEN = "name_taken"
    BAD_TOKEN = "bad_token"
    BAD_PASSWORD = "bad_password"
    BAD_LINK = "bad_link"
    BANNED = "banned"
    NOT_ALLOWED = "not_allowed"
    LIMIT = "limit"
    NOT_FOUND = "not_found"
    CONFLICT = "conflict"
    UNKNOWN_GAME = "unknown_game"
    INVALID_POSITION = "invalid_position"
    MALFORMED_MOVE = "malformed_move"
    AMBIGUOUS_MOVE = "ambiguous_move"
    ILLEGAL_MOVE = "illegal_move"
    STALE_TURN = "stale_turn"
    NOT_YOUR_TURN = "not_your_turn"
    GAME_OVER = "game_over"
    DISPLACED = "displaced"
    BOOK_NEEDED = "book_needed"
    UNAVAILABLE = "unavailable"
    INTERNAL = "internal"


class RequestError(Exception):
    """A refused request. `code` is for programs, and the message for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
