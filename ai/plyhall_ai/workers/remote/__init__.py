"""Workers on other machines, reached through an MQTT broker.

`remote_worker` runs on the worker's machine. `registry`, `proxy` and `metrics` run in the server.
"""
