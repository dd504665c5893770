"""How lidar profiles are averaged and searched for cloud layers."""

from pydantic import Field

from skyhouse.warehouse.settings.section import Section


class Lidar(Section):
    """The `[lidar]` table."""

    sounding_minutes: int = Field(default=5, ge=1, le=1440)
    wavelength_nm: float | None = Field(default=None, ge=200, le=2500)
    """Search only the channels of this wavelength, and assume it for CSV profiles that state none."""
    local_time_sites: tuple[str, ...] = ()
    """Sites whose lidar writes its `time_zone` rather than UTC into files that state no zone."""
    detection_sigmas: float = Field(default=5, gt=0)
    min_scattering_ratio: float = Field(default=1.3, gt=1)
    specular_min_scattering_ratio: float = Field(default=10, ge=1)
    specular_max_optical_depth: float = Field(default=1, gt=0)
    specular_max_m44: float = Field(default=-0.4, ge=-1, le=1)
