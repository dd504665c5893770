"""Simulated files in real formats, for the demo, the tests and the benchmark."""
