"""A GTP engine that gives the moves in its arguments, then passes. It calls no stone dead."""

import os
import sys
import time
from pathlib import Path

script = iter(sys.argv[1:])
print("A banner, which the protocol does not allow")
with Path("heard.txt").open("a", buffering=1) as log:
    for line in sys.stdin:
        log.write(line)
        answer = "="
        if line.startswith("list_commands"):
            answer = "= time_settings\r\ntime_left\r\nfinal_status_list\r\nkgs-genmove_cleanup"
            answer += "\r\nkgs-time_settings" * Path("knows-byo-yomi").exists()
            answer += "\r\nkgs-rules\r\nplace_free_handicap"
        elif line.startswith("place_free_handicap"):
            answer = "= c3 G7"
        elif "genmove" in line:
            print("last words", file=sys.stderr, flush=True)
            move = next(script, "PASS")
            if move == "crash":
                os._exit(3)
            time.sleep(3600 * (move == "hang"))
            answer = "? not today" if move == "refuse" else f"= {move}"
        print(f"{answer}\r\n\r", flush=True)
        if line.startswith("quit"):
            break
