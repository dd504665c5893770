"""The study's seven classifiers. It names no hyperparameters, so the grids are ours."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skyhouse.python_models.arrays import Floats, Mask
from skyhouse.python_models.learning.saved import Files

Parameters = Mapping[str, Any]

# The first of each grid serves where nothing is tuned.
GRIDS: dict[str, list[Parameters]] = {
    "paper_xgboost": [{"max_depth": depth, "n_estimators": 100} for depth in (4, 3, 6)],
    "paper_catboost": [{"depth": depth, "iterations": 150} for depth in (5, 4, 6)],
    "paper_lightgbm": [{"num_leaves": leaves, "n_estimators": 100} for leaves in (15, 7, 31)],
    "paper_svm": [{"C": penalty} for penalty in (1.0, 0.3, 3.0)],
    "paper_logistic": [{"C": penalty} for penalty in (1.0, 0.01, 0.1)],
    "paper_naive_bayes": [{"var_smoothing": smoothing} for smoothing in (1e-9, 1e-3, 1e-1)],
    "paper_knn": [{"n_neighbors": count} for count in (25, 11, 51, 101)],
}
OPTIONAL_LIBRARIES = {"paper_catboost": "catboost", "paper_lightgbm": "lightgbm", "umap": "umap-learn"}
_BOOSTED = ("paper_xgboost", "paper_catboost", "paper_lightgbm")
_VARIANCE_KEPT = 0.95


@dataclass(frozen=True)
class Fold:
    """Several models on one split. Folds share `inputs`, so that fifty of them take the memory of one."""

    inputs: NDArray[np.float32]
    is_present: Mask
    is_training: Mask
    is_tested: Mask
    models: list[tuple[str, Parameters]]
    seed: int
    library_versions: Mapping[str, str]


def run_fold(fold: Fold) -> Files:
    """Each model's probabilities for the tested cases."""
    training, tested, labels = (
        fold.inputs[fold.is_training],
        fold.inputs[fold.is_tested],
        fold.is_present[fold.is_training],
    )
    reduction = standardiser().fit(training)
    reduced = reduction.transform(training), reduction.transform(tested)
    answers = [
        _answer(model, parameters, labels, (training, tested) if model in _BOOSTED else reduced, fold.seed).tolist()
        for model, parameters in fold.models
    ]
    return {"probabilities.json": json.dumps(answers).encode()}


def standardiser() -> Any:
    """Scaling and PCA, after filling gaps with the mean."""
    from sklearn.decomposition import PCA
    from sklearn.impute import SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    return make_pipeline(SimpleImputer(keep_empty_features=True), StandardScaler(), PCA(_VARIANCE_KEPT))


def _answer(
    model: str, parameters: Parameters, labels: Mask, inputs: tuple[np.ndarray, np.ndarray], seed: int
) -> Floats:
    training, tested = inputs
    parameters = dict(parameters)
    if len(labels) > (limit := parameters.pop("max_cases", len(labels))):
        from sklearn.utils import resample

        training, labels = resample(
            training, labels, n_samples=limit, replace=False, stratify=labels, random_state=seed
        )
    if model == "paper_knn":
        parameters["n_neighbors"] = min(parameters["n_neighbors"], len(labels) // 2)
    fitted = _estimator(model, parameters, seed).fit(training, labels.astype(int))
    if model == "paper_svm":
        # Ranks and decisions are the SVM's own. Calibrating them would take five more fits.
        return 1 / (1 + np.exp(-fitted.decision_function(tested)))
    return fitted.predict_proba(tested)[:, 1]


def _estimator(model: str, parameters: Parameters, seed: int) -> Any:
    from sklearn import linear_model, naive_bayes, neighbors, svm

    # Neighbouring heights say nearly the same, so a tree loses little by seeing a third of the columns.
    boosting = {"learning_rate": 0.1, "random_state": seed, "max_bin": 32, **parameters}
    match model:
        case "paper_xgboost":
            from xgboost import XGBClassifier

            return XGBClassifier(colsample_bytree=0.3, **boosting)
        case "paper_catboost":
            from catboost import CatBoostClassifier

            return CatBoostClassifier(rsm=0.3, silent=True, allow_writing_files=False, **boosting)
        case "paper_lightgbm":
            from lightgbm import LGBMClassifier

            return LGBMClassifier(
                colsample_bytree=0.3, verbosity=-1, deterministic=True, force_col_wise=True, **boosting
            )
        case "paper_svm":
            return svm.SVC(kernel="rbf", **parameters)
        case "paper_logistic":
            return linear_model.LogisticRegression(solver="newton-cholesky", **parameters)
        case "paper_naive_bayes":
            return naive_bayes.GaussianNB(**parameters)
    return neighbors.KNeighborsClassifier(**parameters)
