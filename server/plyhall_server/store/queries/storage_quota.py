"""Limits how much one user may have stored."""

from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.common.connection import ClientConnection
from plyhall_server.store.queries import storage
from plyhall_server.store.store import Store


async def check_storage_quota(store: Store, client: ClientConnection, megabytes: float) -> None:
    """Refuses more games to a user whose earlier ones fill the quota. The operator has none."""
    if client.operator or client.user is None:
        return
    if await store.look_up(storage.used, client.user) >= megabytes * 1e6:
        raise RequestError(
            ErrorCode.LIMIT,
            f"the games that you started fill your {megabytes:g} MB on this server; "
            "its operator can raise --limit storage_megabytes_per_user",
        )
