from tests.support.databases import database, postgresql, server_on_each_database

__all__ = ["database", "postgresql", "server_on_each_database"]
