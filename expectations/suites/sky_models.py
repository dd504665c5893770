"""What holds for the sky classifiers' predictions and scores."""

from skyhouse.expectations.checks import Suite, between, no_rows, unique

SUITES = (
    Suite(
        "sky_predictions",
        "select * from marts.sky_predictions",
        (
            unique("station_code", "time_utc", "model"),
            no_rows(
                "probabilities",
                "The three probabilities are not negative and add up to 1.",
                "select * from {batch} where least(probability_clear, probability_cloudy, probability_overcast) < 0"
                " or abs(probability_clear + probability_cloudy + probability_overcast - 1) > 1e-6",
                blocks_publishing=True,
            ),
        ),
    ),
    Suite(
        "sky_model_scores",
        "select * from marts.sky_model_scores",
        (
            between("balanced_accuracy", 0, 1),
            no_rows(
                "skill",
                "At each station, `skyhouse` has a held-out balanced accuracy above 0.5. Guessing gives 0.33.",
                "select test_station, avg(balanced_accuracy) as balanced_accuracy from {batch}"
                " where model = 'skyhouse' and fold is not null"
                " group by test_station having avg(balanced_accuracy) <= 0.5",
                blocks_publishing=False,
            ),
        ),
    ),
)
