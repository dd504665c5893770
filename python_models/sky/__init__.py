"""Classifiers that tell clear, cloudy and overcast skies apart without sunlight."""
