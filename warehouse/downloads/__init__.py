"""Downloaders: each keeps a folder in step with one archive. `orders.fill` is the way in."""
