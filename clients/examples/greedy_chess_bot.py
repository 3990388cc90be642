"""An async chess bot that uses python-chess, and puts itself online.

python greedy_chess_bot.py        and then:        plyhall play chess --vs user:greedy
"""

import asyncio
import random

import chess

import plyhall


class GreedyBot(plyhall.Bot):
    async def move(self, turn: plyhall.Turn) -> str:
        board = chess.Board(turn.position)
        await asyncio.sleep(0)  # A real one might ask a web service or a database here.

        def capture_value(move: str) -> tuple[int, float]:
            victim = board.piece_type_at(chess.Move.from_uci(move).to_square)
            return victim or 0, random.random()

        return max(turn.legal_moves, key=capture_value)


if __name__ == "__main__":
    plyhall.connect(GreedyBot, "chess", name="greedy")
