"""Runs jobs on other machines, through an MQTT broker."""
