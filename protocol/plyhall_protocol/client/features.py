"""The things that a server can do beyond what the first release could.

A server ignores a field that it does not know, so a client looks in `welcome.features` before it
asks for one of these.
"""

from enum import StrEnum


class Feature(StrEnum):
    """An entry of `welcome.features`. docs/reference/protocol.md describes each."""

    FEATURES = "features"
    BOT_TURNS = "bot_turns"
    MATCH_CLOCKS = "match_clocks"
    MATCH_CONTROL = "match_control"
    TIMED_MOVES = "timed_moves"
    CONCESSIONS = "concessions"
    RECORD_FILES = "record_files"
    REVIEWS = "reviews"
    ACCOUNTS = "accounts"
    WAITING_GAMES = "waiting_games"
    CONDUCT = "conduct"
    FINISHED_GAMES = "finished_games"
    SAMPLE_BOARDS = "sample_boards"
    TOURNAMENTS = "tournaments"
    AI_ELO = "ai_elo"
    SIMULTANEOUS_MOVES = "simultaneous_moves"
    NO_LIMIT_POKER = "no_limit_poker"
    OPENSPIEL = "openspiel"
    STATUS = "status"
    OVERTIME = "overtime"
    MARKS = "marks"
