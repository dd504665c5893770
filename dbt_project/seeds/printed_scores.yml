seeds:
  - name: printed_scores
    description: Table 3 of the bipolar study (doi:10.3390/cli13070147) and Table A1 of the high-cloud study, as printed.
    config:
      column_types: {balanced_accuracy: double, roc_auc: double, precision: double, recall: double, f1: double}
