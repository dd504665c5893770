"""The science, as pure functions on arrays: no database, no Prefect, no dbt."""
