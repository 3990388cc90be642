"""`plyhall tournament`: the commands of players and onlookers, and those of organisers."""
