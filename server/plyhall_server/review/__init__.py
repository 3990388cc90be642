"""Reviews a finished game. It needs no database, so `plyhall review` runs it on files too."""
