"""What the sky-condition and high-cloud classifiers share: folds, training, calibration and the saved form."""
