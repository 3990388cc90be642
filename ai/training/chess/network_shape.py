"""The king buckets, the quantisation and the loss, which every part of the trainer shares."""

_KING_BUCKETS_BY_RANK = ["0123", "4455", "6677", "8888", "8888", "9999", "9999", "9999"]
"""From the first rank up, and from the e-file to the h-file. The left half mirrors the right."""
KING_BUCKET_OF = bytes(int(each) for rank in _KING_BUCKETS_BY_RANK for each in rank[::-1] + rank)
KING_BUCKETS = max(KING_BUCKET_OF) + 1
OUTPUT_BUCKETS = 8

HIDDEN_ONE = 255
OUTPUT_ONE = 64
MAX_WEIGHT = 1.98
"""An output weight times a hidden unit must fit 16 bits, and so must a full board's sum."""

LOSS_TERMS = [[140, 1.0], [560, 0.5]]
"""The loss is the squared error in expected result, so a decided position counts for little.

Each term is a logistic curve's scale in centipawns, and its weight. The second, flatter curve
keeps some interest in decided positions, or a won game would make no progress.
"""
