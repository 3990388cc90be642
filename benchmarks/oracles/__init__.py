"""Checks of plyhall's rules against OpenSpiel's."""
