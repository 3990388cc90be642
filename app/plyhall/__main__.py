"""The entry point. It does what must precede the slow imports, and then runs `cli`."""

import gc
import importlib.util
import sys

from plyhall.embedded import start_up


def main() -> None:
    start_up.raise_gc_threshold()
    _hide_cython_unless_compiled()
    try:
        start_up.start_server_early(sys.argv[1:])

        from plyhall.cli.main import run_command_line

        run_command_line()
    except KeyboardInterrupt:
        sys.exit(130)  # Ctrl-C during the imports; afterwards Typer handles it.
    finally:
        gc.freeze()  # Skips the slow garbage collection of every module at exit.


def _hide_cython_unless_compiled() -> None:
    """Makes an uncompiled module raise ImportError, even where Cython is installed."""
    spec = importlib.util.find_spec("plyhall_games.core.position")
    if spec and str(spec.origin).endswith(".py"):
        sys.modules["cython"] = None  # type: ignore[assignment]


if __name__ == "__main__":
    main()
