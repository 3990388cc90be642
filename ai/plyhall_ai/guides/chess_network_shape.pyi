FEATURES: int
WIDTH: int
STAGES: int
HIDDEN_ONE: int
OUTPUT_ONE: int
OUTPUT_SCALE: int

def stage_of(pieces: int) -> int: ...
