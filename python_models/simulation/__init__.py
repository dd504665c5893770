"""Simulated weather and the signals that instruments would record under it."""
