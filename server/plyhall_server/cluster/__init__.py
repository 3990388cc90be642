"""Makes several servers one. docs/internals/cluster.md explains how."""
