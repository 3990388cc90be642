"""A review's progress, on standard error."""

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from plyhall_clients.review.study import Study
from plyhall_protocol.text import printable


async def load_with_progress(study: Study) -> None:
    """Waits for the whole review. The bar is erased at the end, except in a log."""
    console = Console(stderr=True)
    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(bar_width=20),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=console,
        transient=console.is_terminal,
        refresh_per_second=2,
        redirect_stdout=False,
    )
    task = bar.add_task(printable(study.outline.heading), total=len(study.outline.moves))

    def on_progress() -> None:
        bar.update(task, completed=len(study.reviewed))
        bar.start()  # Not before, so that an early error stays one line.

    try:
        await study.load(on_progress)
    finally:
        if bar.live.is_started:
            bar.stop()
