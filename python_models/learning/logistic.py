"""Logistic regression held as plain numbers. It serves as a linear classifier and to calibrate other scores."""

from dataclasses import dataclass

import numpy as np

from skyhouse.python_models.arrays import Floats, Ints


@dataclass(frozen=True)
class Logistic:
    """One row of `weights` for each class after the first, applied to standardised inputs."""

    mean: list[float]
    scale: list[float]
    weights: list[list[float]]
    intercepts: list[float]

    def log_odds(self, inputs: Floats) -> Floats:
        """Of each later class against the first, shape (rows, classes - 1). A missing input counts as its mean."""
        return np.nan_to_num((inputs - self.mean) / self.scale) @ np.transpose(self.weights) + self.intercepts

    def probabilities(self, inputs: Floats) -> Floats:
        """Shape (rows, classes)."""
        return np.exp(self._log_probabilities(inputs))

    def log_losses(self, inputs: Floats, labels: Ints) -> Floats:
        """One for each row."""
        return -self._log_probabilities(inputs)[np.arange(len(labels)), labels]

    def _log_probabilities(self, inputs: Floats) -> Floats:
        from scipy.special import log_softmax

        return log_softmax(np.pad(self.log_odds(inputs), ((0, 0), (1, 0))), axis=1)


def balancing_weights(labels: Ints) -> Floats:
    """Row weights under which every class counts alike."""
    counts = np.bincount(labels)
    return counts.mean() / counts[labels]


def fit_logistic(inputs: Floats, labels: Ints, penalty: float = 1.0, row_weights: Floats | None = None) -> Logistic:
    """Labels are 0, 1, ... with every class present. `penalty` is the L2 strength, scikit-learn's 1 / C."""
    from sklearn.linear_model import LogisticRegression

    known = np.ma.masked_invalid(inputs.astype(np.float64))
    mean, scale = known.mean(axis=0).filled(0), known.std(axis=0).filled(0)
    scale[scale < 1e-9] = 1
    fitted = LogisticRegression(C=1 / penalty, solver="newton-cholesky")
    # Single precision, where the inputs have no more, halves the time.
    fitted.fit(np.nan_to_num((inputs - mean) / scale).astype(inputs.dtype), labels, sample_weight=row_weights)
    weights, intercepts = fitted.coef_, fitted.intercept_
    if len(fitted.classes_) > 2:
        weights, intercepts = weights[1:] - weights[0], intercepts[1:] - intercepts[0]
    return Logistic(mean.tolist(), scale.tolist(), weights.tolist(), intercepts.tolist())


def fit_temperature(log_odds: Floats, labels: Ints) -> Logistic:
    """Calibration of log-odds learnt with balanced classes: one common factor, and the classes' real shares."""
    from scipy.optimize import minimize_scalar

    counts = np.bincount(labels)
    size, prior_log_odds = len(counts) - 1, np.log(counts[1:] / counts[0]).tolist()

    def tempered(factor: float) -> Logistic:
        return Logistic([0.0] * size, [1.0] * size, (factor * np.eye(size)).tolist(), prior_log_odds)

    def log_loss(factor: float) -> float:
        return tempered(factor).log_losses(log_odds, labels).mean()

    return tempered(minimize_scalar(log_loss, bounds=(0.01, 3), method="bounded").x)
