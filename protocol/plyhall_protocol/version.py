"""The version of plyhall. It is here because every package may import this one."""

VERSION = "0.2.0"
