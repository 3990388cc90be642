"""Simple bots and engines that the benchmarks play against."""
