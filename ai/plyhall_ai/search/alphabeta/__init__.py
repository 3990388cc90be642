"""Alpha-beta search, for two-player zero-sum games without chance or hidden information.

From the outside in:

- `iterative_deepening` calls the search, with `time_manager`, `levels` and `lazy_smp` (threads).
- `search` is the principal variation search. `pruning` has its margins and reductions.
- `quiescence` continues beyond its depth, and `static_eval` scores the leaves.
- `move_picker` yields moves in stages, as `move_ordering` scores them from the `history` tables.
- `transposition_table` stores results, each as a `tt_entry`.
- `evaluator` is what a game supplies. `python_game` supplies it for a game in plain Python.

There are three other alpha-betas, each kept apart so that this one needs no switches:

- `teaching.reference` is the textbook form, against which this one is tested.
- `teaching.ablation_search` can turn each technique off, to measure what it saves.
- `solving.exact.alphabeta_trace` searches a written game tree, and shows each cutoff.
"""
