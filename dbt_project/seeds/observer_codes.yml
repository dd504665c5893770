seeds:
  - name: cloud_amount_codes
    description: >
      One row per code of cloud amount, in WMO table 2700 and at RIHMI-WDC. An okta that spans two tenths takes their
      middle. `is_closed` marks amounts through which nothing higher can be seen.
    config:
      column_types: {code: utinyint, tenths: double, okta: utinyint, fraction: double}
  - name: high_cloud_form_codes
    description: One row per code of high-cloud form, in WMO table 0509 and at RIHMI-WDC, whose 8 and 9 are no clouds.
    config:
      column_types: {code: utinyint}
