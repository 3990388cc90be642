"""The server under load: move cost, memory, outages, matches, workers and the gateway."""
