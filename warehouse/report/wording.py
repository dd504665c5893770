"""The report's words and colours for the marts' codes, and its advice on getting missing data."""

from collections.abc import Iterable

from skyhouse.warehouse.figure_style import BLACK, BLUE, GREEN, GREY, ORANGE, PURPLE, SKY_BLUE, VERMILION, YELLOW

NEEDS_RADIATION = "Load a station's radiation files with `skyhouse run PATH`. `skyhouse fetch` downloads some."
NEEDS_SKY_MODELS = "Run without `--no-train` on a station with some weeks of daylight, longwave and air temperature."
NEEDS_STUDY = "Run `skyhouse run --study`, or for the demo `skyhouse demo --study`."
NEEDS_PAIRS = "Load lidar soundings and observers' reports for one site. `skyhouse fetch tomsk-tables` has the study's."
NEEDS_HIGH_CLOUD_MODELS = "Load ERA5 or radiosonde profiles and observers' reports for one site, without `--no-train`."

# Cells of these columns hold codes. Any other cell may hold a user's text and is left alone.
WORDED_COLUMNS = {"model", "protocol", "rule", "sample", "situation", "method", "quantity", "period", "source", "truth"}

_LABELS = {
    "site_code": "Site",
    "model": "Model",
    "protocol": "Tested on",
    "sample": "Sample",
    "situation": "Seen by",
    "method": "Method",
    "quantity": "Quantity",
    "period": "Period",
    "source": "Source",
    "truth": "Truth",
    "skyhouse": "Skyhouse",
    "calendar": "Hour and season",
    "paper_knn": "kNN",
    "paper_random_forest": "Random forest",
    "paper_xgboost": "XGBoost",
    "paper_catboost": "CatBoost",
    "paper_lightgbm": "LightGBM",
    "paper_svm": "SVM",
    "paper_logistic": "Logistic",
    "paper_naive_bayes": "Naive Bayes",
    "leave_one_year_out": "held-out years",
    "held_out_months": "held-out months",
    "held_out_days": "held-out days",
    "blocked": "held-out blocks",
    "chronological": "last 15%",
    "sw": "shortwave",
    "lw": "longwave",
    "lw_daylight": "longwave in daylight",
    "apcada": "APCADA",
    "van_den_broeke": "van den Broeke",
    "swd_w_m2": "SWD (W/m²)",
    "lwd_w_m2": "LWD (W/m²)",
    "net_radiation_w_m2": "Net radiation (W/m²)",
    "cloud_fraction_sw": "Shortwave cloud fraction",
    "cloud_fraction_lw": "Longwave cloud fraction",
    "cloud_effect_sw_w_m2": "Shortwave cloud effect (W/m²)",
    "cloud_effect_lw_w_m2": "Longwave cloud effect (W/m²)",
    "cloud_effect_net_w_m2": "Net cloud effect (W/m²)",
    "air_temperature_k": "Air temperature (K)",
    "relative_humidity_pct": "Relative humidity (%)",
    "vapour_ratio_hpa_k": "Vapour pressure / T (hPa/K)",
    "solar_zenith_deg": "Solar zenith angle (°)",
    "all": "all cases",
    "filtered": "filtered cases",
    "observer": "against the observer",
    "lidar": "against the lidar",
    "ceilometer": "against the ceilometer",
    "as_described": "rule as described",
    "as_published": "rule as published",
    "observer_only": "observer only",
    "lidar_only": "lidar only",
    "longwave_label": "longwave label",
    "polar_night": "polar night",
}

# The random forest and CatBoost belong to different studies, and never meet in a figure.
MODEL_COLOURS = {
    "skyhouse": BLUE,
    "paper_xgboost": ORANGE,
    "paper_random_forest": GREEN,
    "paper_catboost": GREEN,
    "paper_lightgbm": SKY_BLUE,
    "paper_svm": VERMILION,
    "paper_logistic": BLACK,
    "paper_naive_bayes": YELLOW,
    "paper_knn": PURPLE,
    "calendar": GREY,
}
# SQL that sorts models in the order above.
MODEL_ORDER = f"list_position({list(MODEL_COLOURS)}, model)"
# SQL for the sample behind the high-cloud study's scores. It filters the reports, but not the soundings.
STUDY_SAMPLE = "if(truth = 'lidar', 'all', 'filtered')"
HIGH_CLOUD_COLOURS = {"absent": BLUE, "present": ORANGE}


def label(code: str) -> str:
    return _LABELS.get(code, code)


def model_legend(models: Iterable[str]) -> dict[str, str]:
    shown = set(models)
    return {label(model): colour for model, colour in MODEL_COLOURS.items() if model in shown}
