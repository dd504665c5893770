"""Which of a lidar's elastic channels to search for clouds."""

from dataclasses import replace

import numpy as np

from skyhouse.python_models.lidar.profile import Channel, Place, Profile, prepare_profile

_HALF_LIGHT_SPEED_M_US = 150.0
# A counter with a dead time of 4 ns misses 4% of the photons at this rate.
_LINEAR_RATE_MHZ = 10.0
_MIN_GLUE_BINS = 20
_USABLE_SIGMAS = 10
# The specular criteria were set at this wavelength.
_PREFERRED_NM = 532


def best_profile(channels: list[Channel], place: Place) -> Profile | None:
    """Among the channels that see the air at cirrus height, the one least open to error; else the strongest."""
    profiles = (prepare_profile(channel, place) for channel in _merge_recorders(channels))

    def merit(profile: Profile) -> tuple[bool, bool, bool, bool, float]:
        level, error = profile.level(profile.gate_at(place.high_cloud_base_m), len(profile.ratio))
        sees_air = level > _USABLE_SIGMAS * error
        channel = profile.channel
        return (
            sees_air,
            channel.polarisation != "cross",
            # An analog baseline drifts by as much as the air returns from 12 km.
            channel.kind != "analog",
            abs(channel.wavelength_nm - _PREFERRED_NM) < 10,
            level / error,
        )

    return max(filter(None, profiles), key=merit, default=None)


def _merge_recorders(channels: list[Channel]) -> list[Channel]:
    """Each counter mended from the analog record of the same light, and left out where sky light saturates it."""
    merged = []
    for channel in channels:
        twins = [other for other in channels if other.kind == "analog" and _light(other) == _light(channel)]
        if channel.kind != "photon_counting" or not twins:
            merged.append(channel)
        elif glued := _glue(channel, twins[0]):
            merged.append(glued)
    return merged


def _light(channel: Channel) -> tuple[object, ...]:
    return channel.wavelength_nm, channel.polarisation, channel.range_step_m, len(channel.signal)


def _glue(counter: Channel, analog: Channel) -> Channel | None:
    """The counts, with the scaled analog signal wherever they come too fast for the counter."""
    counts_per_mhz = counter.shots * counter.range_step_m / _HALF_LIGHT_SPEED_M_US
    far = slice(-len(counter.signal) // 10, None)
    sky_counts = counter.signal[far].mean()
    if sky_counts > _LINEAR_RATE_MHZ * counts_per_mhz:
        return None
    returned_mhz = (counter.signal - sky_counts) / counts_per_mhz
    analog_return = analog.signal - analog.signal[far].mean()
    # Before the strongest return, the two recorders' small difference in timing spoils the comparison.
    is_beyond_peak = np.arange(len(returned_mhz)) > np.argmax(analog_return)
    is_shared = is_beyond_peak & (returned_mhz > _LINEAR_RATE_MHZ / 5) & (returned_mhz <= _LINEAR_RATE_MHZ)
    if is_shared.sum() < _MIN_GLUE_BINS or (analog_level := np.median(analog_return[is_shared])) <= 0:
        return counter
    scaled = sky_counts + analog_return * np.median(returned_mhz[is_shared]) * counts_per_mhz / analog_level
    signal = np.where(returned_mhz > _LINEAR_RATE_MHZ, scaled, counter.signal)
    return replace(counter, name=f"{counter.name}+{analog.name}", signal=signal)
