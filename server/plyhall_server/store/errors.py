"""Why a database cannot be used."""

from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, ProgrammingError

_PAST_A_LIMIT = "54"
"""The class of SQLSTATE for a row or a statement that is too large."""


class DatabaseUnusable(Exception):
    """The message names the cause and the remedy."""


class SchemaBehind(DatabaseUnusable):
    """It needs a migration, which only whoever has it alone may run."""


def is_outage(error: DBAPIError) -> bool:
    """Whether the same statement may succeed later. If not, the fault is in the statement."""
    if isinstance(error, (DataError, IntegrityError, ProgrammingError)):
        return False
    return not (getattr(error.orig, "sqlstate", None) or "").startswith(_PAST_A_LIMIT)


def cause_of(error: DBAPIError) -> str:
    """The driver's words, without the statement and the values that SQLAlchemy would add."""
    return str(error.orig).strip().partition("\n")[0]
