"""The version of plyhall. It stands here because every part may import this package."""

VERSION = "0.1.0"
