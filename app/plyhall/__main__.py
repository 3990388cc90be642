"""The entry point. It does what must come before the slow imports, and `cli` does the rest."""

import sys

from plyhall import start_up


def main() -> None:
    start_up.collect_garbage_seldom()
    start_up.give_the_server_a_head_start(sys.argv[1:])

    from plyhall import cli

    cli.main()


if __name__ == "__main__":
    main()
