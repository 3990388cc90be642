"""`analyse --compare`: a table of the nodes that each search technique saves on one position."""

from concurrent.futures import ThreadPoolExecutor

from plyhall.runtime.output import print_json
from plyhall_ai.core.control import SearchControl
from plyhall_ai.teaching.ablation import TECHNIQUES, AblationSettings, Experiment, Measurement
from plyhall_clients.display.formatting import evaluation_text
from plyhall_clients.errors import UserError
from plyhall_games.catalog import load_game
from plyhall_games.core.game import line_labels, state_after
from plyhall_protocol.jobs.job import Job, JobFailed
from plyhall_protocol.text import printable

_NAME_WIDTH = max(len(technique.name) for technique in TECHNIQUES)


def compare(job: Job, settings: AblationSettings, *, as_json: bool) -> None:
    """Prints a row for each technique. The job's time and node limits apply to each search."""
    experiment, limits, controls = Experiment(job, settings), job.limits, [SearchControl()]

    def new_control() -> SearchControl:
        controls.append(SearchControl(limits.seconds, limits.nodes))
        return controls[-1]

    # The search runs on another thread, so that this one can handle Ctrl-C.
    with ThreadPoolExecutor(1) as thread:
        try:
            depth = limits.depth or experiment.depth_that_minimax_reaches()
            measurements, first = experiment.compare(depth, new_control), None
            while measurement := thread.submit(next, measurements, None).result():
                if as_json:
                    print_json(_fields(measurement, depth))
                    continue
                if first is None:
                    first = measurement
                    _print_heading(depth)
                print(printable(_row(job, measurement, first)), flush=True)
        except JobFailed as failure:
            raise UserError(str(failure)) from None
        finally:
            controls[-1].stop()


def _print_heading(depth: int) -> None:
    print(f"Each searches to depth {depth}. A node is a move made.")
    figures = f"{'nodes':>13} {'of minimax':>10} {'seconds':>8} {'score':>11}"
    print(f"{'search':{_NAME_WIDTH}} quiescence {figures}  move")


def _row(job: Job, measurement: Measurement, minimax: Measurement) -> str:
    result = measurement.result
    share, score = "", f"{'stopped':>11}"
    if result:
        game = load_game(job.game)
        (label,) = line_labels(game, state_after(game, job.position, job.moves), [result.move])
        score = f"{evaluation_text(result.evaluation):>11}  {label}"
        share = f"{measurement.nodes / minimax.nodes:.2%}" if minimax.result else ""
    name = f"{measurement.technique:{_NAME_WIDTH}} {'yes' if measurement.quiescence else 'no':10}"
    return f"{name} {measurement.nodes:13,} {share:>10} {measurement.seconds:8.3f} {score}"


def _fields(measurement: Measurement, depth: int) -> dict[str, object]:
    result = measurement.result
    return {
        "search": measurement.technique,
        "quiescence": measurement.quiescence,
        "depth": depth,
        "nodes": measurement.nodes,
        "seconds": measurement.seconds,
        "move": result and result.move,
        "score": result and result.score,
    }
