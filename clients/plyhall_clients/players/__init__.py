"""Programs that choose moves, behind one interface: Python bots, engines and the AI."""
