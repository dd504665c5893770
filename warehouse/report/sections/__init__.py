"""The report's sections, in order. Each is a function of the marts."""

from skyhouse.warehouse.report.sections import (
    agreement,
    climate,
    cloud_cover,
    high_cloud_cases,
    high_cloud_models,
    lidar,
    places,
    published,
    sky_models,
    sky_transfer,
)

SECTIONS = (
    places.section,
    cloud_cover.section,
    climate.section,
    sky_models.section,
    sky_transfer.section,
    lidar.section,
    agreement.section,
    high_cloud_cases.section,
    high_cloud_models.section,
    published.section,
)
