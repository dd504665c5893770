-- The station-years to summarise, fingerprinted with the settings that the summaries add.
select
    * replace (md5(fingerprint || {{ settings_digest('labels', 'climatology') }}) as fingerprint)
from {{ ref('int_station_years') }}
