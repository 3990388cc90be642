"""The entry point. It does what must come before the slow imports, and `cli` does the rest."""

import gc
import sys

from plyhall.embedded import start_up


def main() -> None:
    start_up.collect_garbage_seldom()
    try:
        start_up.give_the_server_a_head_start(sys.argv[1:])

        from plyhall.cli.main import run_command_line

        run_command_line()
    except KeyboardInterrupt:
        sys.exit(130)  # While it loads. After that, Typer does the same.
    finally:
        gc.freeze()  # Or Python would look for garbage among every module on its way out.


if __name__ == "__main__":
    main()
