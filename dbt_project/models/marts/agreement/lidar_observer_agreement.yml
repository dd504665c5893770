models:
  - name: lidar_observer_agreement
    description: One row per site, rule and sample, with the study's Table 2 and its statistics.
    columns:
      - &site_code {name: site_code, data_type: varchar, description: The site.}
      - &rule {name: rule, data_type: varchar, description: "The rule of collocation: `as_described` or `as_published`."}
      - &sample {name: sample, data_type: varchar, description: "`all`, or `filtered` by the thresholds of cloud amount in the settings."}
      - &n_pairs {name: n_pairs, data_type: bigint, description: Pairs of a sounding and a report.}
      - &n_reports {name: n_reports, data_type: bigint, description: Distinct reports in those pairs.}
      - &n_days {name: n_days, data_type: bigint, description: Distinct UTC days of those reports.}
      - &n_neither {name: n_neither, data_type: bigint, description: Pairs in which neither saw high cloud.}
      - &n_observer_only {name: n_observer_only, data_type: bigint, description: Pairs in which only the observer saw it.}
      - &n_lidar_only {name: n_lidar_only, data_type: bigint, description: Pairs in which only the lidar saw it.}
      - &n_both {name: n_both, data_type: bigint, description: Pairs in which both saw it.}
      - &chi2_independence {name: chi2_independence, data_type: double, description: "Pearson's chi-squared, without continuity correction. NULL if a row or column is empty."}
      - &p_independence {name: p_independence, data_type: double, description: Its p-value.}
      - &odds_ratio {name: odds_ratio, data_type: double, description: The sample odds ratio. NULL if a cell is empty.}
      - &odds_ratio_low {name: odds_ratio_low, data_type: double, description: "Lower end of Woolf's 95% interval, which takes the pairs for independent."}
      - &odds_ratio_high {name: odds_ratio_high, data_type: double, description: Its upper end.}
      - &odds_ratio_resampled_low {name: odds_ratio_resampled_low, data_type: double, description: "Lower end of the 95% interval of the odds ratio, from resampling whole days."}
      - &odds_ratio_resampled_high {name: odds_ratio_resampled_high, data_type: double, description: Its upper end.}
      - &chi2_homogeneity {name: chi2_homogeneity, data_type: double, description: Chi-squared of the lidar's totals against the observer's (the study's equation 9).}
      - &p_homogeneity {name: p_homogeneity, data_type: double, description: Its p-value.}
      - &chi2_mcnemar {name: chi2_mcnemar, data_type: double, description: "McNemar's chi-squared for paired samples, without continuity correction."}
      - &p_mcnemar {name: p_mcnemar, data_type: double, description: Its p-value.}
      - &kappa {name: kappa, data_type: double, description: Cohen's kappa.}
      - &kappa_resampled_low {name: kappa_resampled_low, data_type: double, description: "Lower end of the 95% interval of kappa, from resampling whole days."}
      - &kappa_resampled_high {name: kappa_resampled_high, data_type: double, description: Its upper end.}
      - &hit_rate {name: hit_rate, data_type: double, description: Fraction of the lidar's cloudy soundings in which the observer saw high cloud.}
      - &hit_rate_resampled_low {name: hit_rate_resampled_low, data_type: double, description: "Lower end of the 95% interval of the hit rate, from resampling whole days."}
      - &hit_rate_resampled_high {name: hit_rate_resampled_high, data_type: double, description: Its upper end.}
      - &false_alarm_rate {name: false_alarm_rate, data_type: double, description: Fraction of the lidar's clear soundings in which the observer saw high cloud.}
      - &false_alarm_rate_resampled_low {name: false_alarm_rate_resampled_low, data_type: double, description: "Lower end of the 95% interval of the false-alarm rate, from resampling whole days."}
      - &false_alarm_rate_resampled_high {name: false_alarm_rate_resampled_high, data_type: double, description: Its upper end.}
      - &false_alarm_ratio {name: false_alarm_ratio, data_type: double, description: Fraction of the observer's sightings that the lidar did not confirm.}
      - &false_alarm_ratio_resampled_low {name: false_alarm_ratio_resampled_low, data_type: double, description: "Lower end of the 95% interval of the false-alarm ratio, from resampling whole days."}
      - &false_alarm_ratio_resampled_high {name: false_alarm_ratio_resampled_high, data_type: double, description: Its upper end.}

  - name: lidar_observer_agreement_splits
    description: One row per site, rule, sample and stratum, with the same figures for each part of the pairs.
    config:
      materialized: partitioned
      meta: {partitions: int_agreement_sites, partition_by: [site_code]}
    columns:
      - *site_code
      - *rule
      - *sample
      - {name: split, data_type: varchar, description: "`all`, `daylight`, `season` or `base_height`. Split by base height, only the hit and false-alarm rates exist."}
      - {name: stratum, data_type: varchar, description: "The value of that column in `lidar_observer_pairs`, or `all`."}
      - *n_pairs
      - *n_reports
      - *n_days
      - *n_neither
      - *n_observer_only
      - *n_lidar_only
      - *n_both
      - *chi2_independence
      - *p_independence
      - *odds_ratio
      - *odds_ratio_low
      - *odds_ratio_high
      - *odds_ratio_resampled_low
      - *odds_ratio_resampled_high
      - *chi2_homogeneity
      - *p_homogeneity
      - *chi2_mcnemar
      - *p_mcnemar
      - *kappa
      - *kappa_resampled_low
      - *kappa_resampled_high
      - *hit_rate
      - *hit_rate_resampled_low
      - *hit_rate_resampled_high
      - *false_alarm_rate
      - *false_alarm_rate_resampled_low
      - *false_alarm_rate_resampled_high
      - *false_alarm_ratio
      - *false_alarm_ratio_resampled_low
      - *false_alarm_ratio_resampled_high
