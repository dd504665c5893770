models:
  - name: sky_predictions
    description: One row per station, model and minute that has LWD and air temperature, which may be logged as seldom as every 10 minutes. The models of the study also need humidity.
    columns:
      - name: station_code
        data_type: varchar
        description: Three upper-case letters.
      - name: time_utc
        data_type: timestamp
        description: Start of the minute.
      - name: model
        data_type: varchar
        description: '`skyhouse`, `paper_knn`, `paper_random_forest` or `paper_xgboost`.'
      - name: sky_condition
        data_type: varchar
        description: '`clear`, `cloudy` or `overcast`. For `skyhouse`, the class whose probability most exceeds its share in training.'
      - name: probability_clear
        data_type: double
        description: Calibrated probability of a clear shortwave label, from 0 to 1. NULL for the study's models.
      - name: probability_cloudy
        data_type: double
        description: Calibrated probability of a cloudy shortwave label, from 0 to 1. NULL for the study's models.
      - name: probability_overcast
        data_type: double
        description: Calibrated probability of an overcast shortwave label, from 0 to 1. NULL for the study's models.
      - name: is_held_out
        data_type: boolean
        description: True where the model never saw the labels of this period.
      - name: is_pooled
        data_type: boolean
        description: True where the station has no model of its own, and one trained at other stations stands in.
      - name: is_extrapolated
        data_type: boolean
        description: True where an input lies outside the range seen in training.
      - name: protocol
        data_type: varchar
        description: As in `sky_model_fits`, which names the model by station, protocol and fold.
      - name: fold
        data_type: integer
        description: The held-out year, month modulo 4, or three-day block modulo 4. NULL under the other protocols.
      - name: is_stale
        data_type: boolean
        description: True when the inputs or settings have changed since training.
