import pytest
from sklearn.metrics import balanced_accuracy_score, precision_recall_fscore_support

SKY_MODELS = "+path:models/marts/sky_models +int_sky_models_notices"


def assert_scores_follow_from_predictions(warehouse, n_folds):
    """Stored scores against scikit-learn's, from the join that an analyst would write."""
    minutes = warehouse.frame(
        "select model, station_code, fold, minutes.sky_condition as label, predictions.sky_condition as predicted"
        " from marts.sky_predictions as predictions join marts.sky_minutes as minutes using (station_code, time_utc)"
        " where label_source = 'sw' and is_held_out and not is_pooled"
    )
    stored = warehouse.rows(
        "select model, test_station, fold, balanced_accuracy, weighted_precision, weighted_recall, weighted_f1"
        " from marts.sky_model_scores where fold is not null"
    )
    folds = minutes.groupby(["model", "station_code", "fold"])
    assert len(stored) == folds.ngroups == n_folds
    for row in stored:
        fold = folds.get_group(row[:3])
        label, predicted = (fold[name].map({"clear": 0, "cloudy": 1, "overcast": 2}) for name in ("label", "predicted"))
        weighted = precision_recall_fscore_support(label, predicted, average="weighted", zero_division=0)[:3]
        assert row[3:] == pytest.approx((balanced_accuracy_score(label, predicted), *weighted))
