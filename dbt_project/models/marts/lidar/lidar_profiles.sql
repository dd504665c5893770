-- A view, so that the signals are stored only once.
{{ config(materialized='view') }}

select * exclude (month, can_see_cirrus, layers) from {{ ref('int_lidar_soundings') }}
