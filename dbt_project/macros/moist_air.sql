{# The physics of moist air. Temperatures are in kelvin and pressures in hPa. #}

{% macro gravity_m_s2() %}9.80665{% endmacro %}
{% macro dry_air_gas_constant() %}287.047{% endmacro %}
{% macro vapour_gas_constant() %}461.523{% endmacro %}
{% macro molar_mass_ratio() %}({{ dry_air_gas_constant() }} / {{ vapour_gas_constant() }}){% endmacro %}

{# Over 'water' or 'ice', after Ambaum (2020), doi:10.1002/qj.3899, which holds down to cirrus temperatures. #}
{% macro saturation_pressure_hpa(temperature_k, surface) %}
    {%- set latent_heat, heat_capacity_step = {'water': (2500840, 2359.32), 'ice': (2834540, 229.92)}[surface] -%}
    (6.112 * exp((
        {{ heat_capacity_step }} * ln(273.16 / ({{ temperature_k }}))
        + ({{ latent_heat }} + {{ heat_capacity_step }} * 273.16) * (1 / 273.16 - 1 / ({{ temperature_k }}))
    ) / {{ vapour_gas_constant() }}))
{% endmacro %}

{# What ERA5's relative humidity refers to: ice below -23 C, water above 0 C, and a quadratic blend between. #}
{% macro mixed_phase_saturation_pressure_hpa(temperature_k) %}
    {%- set water_share = 'pow(greatest(0, least(1, (' ~ temperature_k ~ ' - 250.16) / 23)), 2)' -%}
    ({{ water_share }} * {{ saturation_pressure_hpa(temperature_k, 'water') }}
        + (1 - {{ water_share }}) * {{ saturation_pressure_hpa(temperature_k, 'ice') }})
{% endmacro %}
