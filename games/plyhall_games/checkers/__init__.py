"""English checkers, also called American checkers or English draughts."""
