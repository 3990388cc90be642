"""The entry point. It does what must precede the slow imports, and then runs `cli`."""

import gc
import sys

from plyhall.embedded import start_up


def main() -> None:
    start_up.raise_gc_threshold()
    if not start_up.is_compiled():
        # An uncompiled module must raise ImportError, even where Cython is installed.
        sys.modules["cython"] = None  # type: ignore[assignment]
    try:
        start_up.start_server_early(sys.argv[1:])

        from plyhall.cli.main import run_command_line

        run_command_line()
    except KeyboardInterrupt:
        sys.exit(130)  # Ctrl-C during the imports; afterwards Typer handles it.
    finally:
        gc.freeze()  # Skips the slow garbage collection of every module at exit.


if __name__ == "__main__":
    main()
