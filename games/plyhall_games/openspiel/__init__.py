"""OpenSpiel's games behind the rules interface. All but `factory` need the `openspiel` extra."""
