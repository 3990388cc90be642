"""The subcommands: each reads its flags, and wires the parts together."""
