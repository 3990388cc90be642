"""`check BOT --game GAME`: tries bots, and prints what is wrong with each."""

from plyhall.cli.common.entrants import read_entrants
from plyhall.runtime.data_dir import Home
from plyhall_clients.bots.trial_games import Trial
from plyhall_clients.display.formatting import moves_text
from plyhall_clients.errors import UserError
from plyhall_clients.players.engine_pool import local_player_factory
from plyhall_clients.players.log_files import log_file
from plyhall_clients.players.player import PlayerError
from plyhall_clients.players.sandbox import Sandbox
from plyhall_clients.players.specs import PlayerSpec
from plyhall_clients.text_ui.printing import print_lines

_MAX_MOVES_SHOWN = 20


async def check_bots(
    text: str,
    game: str,
    *,
    games: int,
    seconds: float,
    movetime: float | None,
    seed: int,
    sandbox_megabytes: int | None,
) -> None:
    """Raises `UserError` at the end if any of them has a fault."""
    specs, home = read_entrants([text]), Home.find()
    if not all(spec.is_local for spec in specs):
        raise UserError(
            "give a program: FILE.py, cmd:COMMAND, uci:COMMAND, gtp:COMMAND or a folder"
        )
    sandbox = Sandbox(specs, home.path, sandbox_megabytes) if sandbox_megabytes else None
    faults = []
    for spec in specs:
        fault = spec.fault
        if fault:
            print_lines(f"{spec.name} fails: {fault}")
        else:
            log = log_file(home.logs / "check", spec.name)
            log.unlink(missing_ok=True)
            player = local_player_factory(spec, [game], prints=log, sandbox=sandbox)()
            trial = Trial(player, game, movetime, seed)
            await trial.run(games, seconds)
            print_lines(
                *_failure(spec, trial, trial.fault) if trial.fault else [_success(spec, trial)]
            )
            if log.exists():
                print_lines(f"  What it printed is in {log}")
            fault = str(trial.fault or "")
        faults += [(spec.name, fault)] * bool(fault)
    if faults and len(specs) == 1:
        raise UserError("{} fails: {}".format(*faults[0]))
    if faults:
        raise UserError(f"{len(faults)} of {len(specs)} fail: {', '.join(dict(faults))}")


def _success(spec: PlayerSpec, trial: Trial) -> str:
    games = "1 game" if trial.games == 1 else f"{trial.games} games"
    return (
        f"{spec.name} made {trial.moves:,} legal moves in {games} of {trial.game}. "
        f"Its slowest took {trial.slowest:.3f} s."
    )


def _failure(spec: PlayerSpec, trial: Trial, fault: PlayerError) -> list[str]:
    turn, details = trial.turn, []
    if turn:
        recent = "... " * (len(turn.history) > _MAX_MOVES_SHOWN) + moves_text(
            turn.history[-_MAX_MOVES_SHOWN:]
        )
        details.append(
            f"It had seat {turn.seat} in game {trial.games}, "
            + (f"after {recent}" if recent else "at the start.")
        )
        details += [f"The position was {turn.position}"] * bool(turn.position)
    details += "\n".join([fault.report] if fault.report else trial.player.log_lines()).splitlines()
    details += filter(None, [_advice(spec, trial, fault)])
    return [f"{spec.name} fails ({fault.reason}): {fault}", *(f"  {line}" for line in details)]


def _advice(spec: PlayerSpec, trial: Trial, fault: PlayerError) -> str | None:
    match spec.kind, fault.reason:
        case "cmd", "no answer":
            return "It must end each answer with a newline, and flush its output."
        case "cmd", "illegal move":
            return "It must print one line for each turn, and anything else to standard error."
        case "cmd", "crash" if str(fault).startswith("its process ended with status 0"):
            return "It must go on reading turns until its input ends."
        case "py", "illegal move":
            return "move() must return one of turn.legal_moves, or a plyhall.Choice."
        case _, "no answer" if trial.turn and not trial.movetime:
            return "If it only needs longer, give it --movetime."
    return None
