models:
  - name: int_sky_plans
    description: One row per station, with its protocol or the reason it is skipped, its climate cluster and its pool.
  - name: int_sky_fits
    description: One row per trained model and the minutes it was tried on, with its card and confusion counts.
    config: &by_experiment
      materialized: partitioned
      meta: {partitions: int_sky_experiments, partition_by: [station_code, experiment]}
  - name: int_sky_predictions
    description: One row per station, minute and model, in compact types.
    config: *by_experiment
