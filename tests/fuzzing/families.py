"""Every target, by family."""

import importlib

FAMILIES = (
    "frames",
    "positions",
    "moves",
    "records",
    "trees",
    "matrices",
    "players",
    "engines",
    "accounts",
    "lists",
)


def targets_of(family):
    """A family's targets. They write files in the working folder, so call this in an empty one."""
    return importlib.import_module(f"tests.fuzzing.{family}").targets()
