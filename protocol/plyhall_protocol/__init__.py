"""The typed messages between clients, servers and workers, and an MQTT client to carry jobs."""
