"""Connect four beside BitBully: `python -m benchmarks.strength.connect4 [PART]`.

It needs `pip install bitbully`.

`scores` solves Pascal Pons's five test sets, `games` plays it, and `lines` plays quick random
opponents to see how near any proof comes to the time that it is allowed.
"""

import random
import time
from collections.abc import Callable

from bitbully import BitBully, Board

from benchmarks.common import reference_data, run_parts, verdict
from plyhall_ai.engine.engine import Engine
from plyhall_ai.games.connect4 import solver_root
from plyhall_games.catalog import load_game
from plyhall_protocol.jobs.job import Job, SearchLimits, SearchResult

SETS = ("L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2")
GAMES = 20
RANDOM_GAMES = 2000
ONE_SECOND = SearchLimits(seconds=1, soft_seconds=1)


def their_board(played: str) -> Board:
    return Board([int(digit) - 1 for digit in played])


def scores() -> None:
    """Each keeps its table from one position to the next, and they take each position in turn."""
    solver_root.book_move = lambda _: None
    engine, peer = Engine(64), BitBully(opening_book=None)
    our_total = their_total = wrong = 0
    for name in SETS:
        ours = theirs = 0.0
        for line in reference_data(f"connect4/Test_{name}").read_text().splitlines():
            played, score = line.split()[0], int(line.split()[1])
            board, started = their_board(played), time.process_time()
            assert peer.mtdf(board) == score
            halfway = time.process_time()
            win_in = engine.search(Job("connect4", played)).win_in
            ours, theirs = ours + time.process_time() - halfway, theirs + halfway - started
            sign = (score > 0) - (score < 0)
            wrong += win_in != sign * solver_root.plies_to_end(len(played), score)
        print(f"{name}: {ours:.2f} s of CPU, BitBully {theirs:.2f} s", flush=True)
        our_total, their_total = our_total + ours, their_total + theirs
    verdict("wrong scores", str(wrong), "0", not wrong)
    ratio = our_total / their_total
    verdict("time, as a share of BitBully's", f"{ratio:.2f}", "at most 1.5", ratio <= 1.5)


def play(engine: Engine, reply: Callable[[str], str]) -> tuple[str, bool, list[SearchResult]]:
    """Every move is made with an empty table, as on a server whose workers have other games."""
    game, played, searches = load_game("connect4"), "", []
    while not game.is_end(played.encode()):
        if len(played) % 2:
            played += reply(played)
        else:
            searches.append(
                engine.search(Job("connect4", played, limits=ONE_SECOND, affinity_key=played + "."))
            )
            played += searches[-1].move
    return played, game.utility(played.encode())[0] > 0, searches


def games() -> None:
    engine, peer, chance = Engine(), BitBully(), random.Random(1)

    def perfect_reply(played: str) -> str:
        by_column = peer.score_all_moves(their_board(played))
        best = [column for column, score in by_column.items() if score == max(by_column.values())]
        return str(chance.choice(sorted(best)) + 1)

    results = [play(engine, perfect_reply) for _ in range(GAMES)]
    wins, different = sum(won for _, won, _ in results), len({played for played, _, _ in results})
    verdict("wins, moving first", f"{wins} ({different} different games)", "20", wins == GAMES)


def lines() -> None:
    engine, chance, game = Engine(), random.Random(1), load_game("connect4")

    def careful_reply(played: str) -> str:
        """Any move that does not lose at once, so that games leave the book everywhere and last."""
        board = their_board(played)
        safe = [str(column + 1) for column in board.legal_moves(non_losing=True)]
        return chance.choice(safe or game.actions(played.encode()))

    results = [play(engine, careful_reply) for _ in range(RANDOM_GAMES)]
    searches = [result for _, _, each in results for result in each]
    unproven = sum((result.win_in or 0) <= 0 for result in searches)
    print(f"{len(searches)} moves; the hardest took {max(each.nodes for each in searches):,} nodes")
    verdict("moves without a proven win", str(unproven), "0", not unproven)
    wins = sum(won for _, won, _ in results)
    verdict("wins", str(wins), str(RANDOM_GAMES), wins == RANDOM_GAMES)


if __name__ == "__main__":
    run_parts("Connect four", games, lines, scores)
