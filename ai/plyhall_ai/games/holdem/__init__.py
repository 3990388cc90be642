"""The no-limit hold'em AI. docs/internals/holdem-ai.md explains how its parts fit."""
