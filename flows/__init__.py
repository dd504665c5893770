"""Prefect flows and the `skyhouse` command: the order of the work, and nothing else."""
