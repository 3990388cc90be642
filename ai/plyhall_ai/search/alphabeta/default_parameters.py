"""The usual values of the constants in `parameters.pxd`.

They prune cautiously, to suit any evaluation. The levels below full strength always use them.
"""

from typing import Final

DEFAULT_PARAMETERS: Final = {
    "aspiration_width": 18,
    "aspiration_max_reduction": 0,
    "check_extension": 1,
    "hindsight_margin": 0,
    "razoring_margin": 0,
    "reverse_futility_max_depth": 6,
    "reverse_futility_margin": 100,
    "reverse_futility_improving": 55,
    "null_move_reduction": 3,
    "null_move_depth_divisor": 4,
    "null_move_lead_divisor": 0,
    "probcut_margin": 0,
    "late_move_count": 4,
    "futility_max_depth": 5,
    "futility_base": 110,
    "futility_margin": 90,
    "see_max_depth": 5,
    "see_quiet_margin": 25,
    "see_noisy_margin": 100,
    "protects_forcing_moves": True,
    "singular_min_depth": 7,
    "singular_margin": 32,
    "double_extension_margin": 0,
    "triple_extension_margin": 0,
    "negative_extension": 1,
    "cut_node_negative_extension": 0,
    "lmr_min_depth": 3,
    "lmr_cut_node": 1,
    "lmr_tt_pv": 0,
    "lmr_noisy_tt_move": 0,
    "lmr_frequent_cutoffs": 0,
    "lmr_deeper_margin": 0,
    "fail_low_bonus": 0,
    "eval_swing_bonus": 0,
    "uses_four_ply_continuation": False,
    "uses_continuation_correction": False,
    "correction_divisor": 160,
    "quiescence_uses_table": False,
    "quiescence_futility_margin": 0,
}
