"""Each game's moves. An input's first byte picks the state in which the rest is read."""

from plyhall_games.catalog import load_game
from plyhall_games.core.errors import InvalidMove
from tests.fuzzing import mutation
from tests.fuzzing.campaign import Target, as_text
from tests.fuzzing.playing import is_legal
from tests.fuzzing.positions import EXTREMES, GAMES_WITHOUT_POSITIONS, sample_states


def targets():
    return list(map(_target, (*EXTREMES, *GAMES_WITHOUT_POSITIONS)))


def _target(spec):
    game, states = load_game(spec), sample_states(spec)

    def read(data):
        state, text = states[data[0] % len(states)], as_text(data[1:])
        game.split_moves(text)
        return state, game.parse_move(state, text)

    def make(choice):
        state, action = choice
        assert is_legal(game, state, action)
        game.move_view(state, action)
        game.position_text(game.successor(state, action))

    samples = [
        bytes([index]) + spelling.encode()
        for index, state in enumerate(states)
        for action in ([] if game.is_end(state) else _a_few(game.actions(state)))
        for spelling in (game.move_text(state, action), game.move_view(state, action).label)
    ]
    return Target(spec, samples, read, make, InvalidMove, _mutate)


def _a_few(actions):
    return actions[:: 1 + len(actions) // 4]


def _mutate(rng, data, samples):
    state = data[:1] if rng.random() < 0.9 else rng.randbytes(1)
    return state + mutation.mutate(rng, data[1:], [rng.choice(samples)[1:]])
