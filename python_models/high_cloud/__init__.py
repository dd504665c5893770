"""Predicting high cloud from atmospheric profiles: our model, the calendar baseline and the study's seven."""
