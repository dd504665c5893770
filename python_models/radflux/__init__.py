"""Radiative Flux Analysis, the method of Charles N. Long and co-authors. Start at `retrieval.run_radflux`."""
