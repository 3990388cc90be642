# The constants of the search, which a game may tune. Margins are in evaluation units.
# A technique marked "optional" is off at 0. `default_parameters.py` has the usual values.
cdef struct Parameters:
    int aspiration_width
    int aspiration_max_reduction  # Optional: plies less for the root, after it has failed high.
    int check_extension
    int hindsight_margin  # Optional: the swing in evaluation that revises the parent's reduction.

    int razoring_margin  # Optional. Times the depth squared.
    int reverse_futility_max_depth
    int reverse_futility_margin  # For each ply.
    int reverse_futility_improving  # Taken off the margin.
    int reverse_futility_tt_pv  # Added, at a node that has been on the principal variation.
    int null_move_reduction
    int null_move_depth_divisor
    int null_move_lead_divisor  # Optional: each such lead over beta reduces one ply more.
    int probcut_margin  # Optional.

    int late_move_count  # Added to the depth squared.
    int futility_max_depth
    int futility_base
    int futility_margin  # For each ply.
    int see_max_depth
    int see_quiet_margin  # Times the depth squared.
    int see_noisy_margin  # For each ply.
    bint see_uses_history  # A move with a good history may lose more.
    bint protects_forcing_moves  # Checks and captures are not reduced, nor checks pruned.

    int singular_min_depth
    int singular_margin  # For each 16 plies.
    int double_extension_margin  # Optional.
    int triple_extension_margin  # For a quiet move.
    int negative_extension  # If another move is good too, and the TT move fails high.
    int cut_node_negative_extension

    int lmr_min_depth
    # The next six are in 64ths of a ply.
    int lmr_history_step  # History's share of a reduction is rounded to a multiple of this.
    int lmr_base
    int lmr_cut_node
    int lmr_tt_pv  # Taken off, at a node that has been on the principal variation.
    int lmr_noisy_tt_move
    int lmr_frequent_cutoffs  # Where several children have failed high already.
    int lmr_deeper_margin  # Optional: how far a reduced move must beat the best to be extended.

    int history_penalty  # For each ply, to the moves that were searched before a cutoff.
    int fail_low_bonus  # Optional: for each ply, to the quiet move that led to a fail low.
    int eval_swing_bonus  # Optional: for each unit that a quiet move gained.
    bint uses_four_ply_continuation
    bint uses_continuation_correction
    int correction_divisor

    bint softens_fail_high  # A score above beta is moved towards it, the more so at low depth.
    bint quiescence_uses_table
    int quiescence_futility_margin  # Optional.
