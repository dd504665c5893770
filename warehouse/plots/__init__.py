"""Figures of one day at one place."""
