-- Observers' cloud reports in the codes of their source. The dbt seeds give the codes' meanings.
create table if not exists raw.observer_reports (
    file_id integer not null,
    site_code varchar not null,
    time_utc timestamp not null,
    -- The WMO index, where the file states one.
    station_id varchar,
    -- 'rihmi' has codes of its own. 'synop', 'rp5' and 'isd' use WMO code tables 2700 and 0509.
    code_scheme varchar not null,
    -- NULL where not reported, as by SYNOP's "/".
    total_amount_code utinyint,
    -- In the WMO schemes this is Nh: the low cloud or, if there is none, the middle cloud.
    low_amount_code utinyint,
    high_form_code utinyint,
    -- The provider's quality flags, in the scheme's own numbering.
    total_amount_flag varchar,
    low_amount_flag varchar,
    high_form_flag varchar,
    -- 1 for a bulletin's correction CCA, 2 for CCB, and so on.
    correction utinyint
);
