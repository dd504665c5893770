"""Timings beside the peers. Run with `make bench`; docs/speed.md holds the figures."""
