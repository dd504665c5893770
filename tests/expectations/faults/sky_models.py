# Inserted, so that each fault can also be planted in a warehouse built without training.
_PREDICT = (
    "insert into intermediate.int_sky_predictions by name select 'XNY' as station_code, 'skyhouse' as model,"
    " timestamp '2000-01-01' as time_utc, {0} as clear_per_mille, 0 as cloudy_per_mille, 0 as overcast_per_mille"
    " from range({1})"
)
FAULTS = {
    ("sky_predictions", "unique"): _PREDICT.format(1000, 2),
    ("sky_predictions", "probabilities"): _PREDICT.format(900, 1),
    ("sky_model_scores", "balanced_accuracy_in_range"): (
        "insert into marts.sky_model_scores by name select 'nan'::double as balanced_accuracy"
    ),
}
