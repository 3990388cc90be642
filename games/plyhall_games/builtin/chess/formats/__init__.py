"""Chess's file formats: PGN for games and EPD for positions."""
