"""The `worker` command, which runs a remote AI worker."""
