"""One `choose_move(context)` for each algorithm, which sets it up for a job and runs it."""
