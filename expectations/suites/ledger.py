"""Nothing that was loaded may vanish, unless it was removed on purpose."""

from skyhouse.expectations.checks import Suite, no_rows

SUITES = (
    Suite(
        "source_files",
        "select * from raw.source_files where not is_rejected",
        (
            no_rows(
                "none_lost",
                "Every file of the previous run is still here, or was removed on purpose.",
                """
                select unnest(input_sha256) as sha256 from meta.runs where run_id = (select max(run_id) from meta.runs)
                except select sha256 from {batch}
                except select sha256 from raw.removed_files
                """,
                blocks_publishing=True,
            ),
            no_rows(
                "rows_kept",
                "Each raw table holds as many rows of each file as were loaded.",
                """
                select files.file_name, counts.* from {batch} as files
                inner join intermediate.int_raw_row_counts as counts on files.file_id = counts.file_id
                where counts.rows_held != counts.rows_loaded
                """,
                blocks_publishing=True,
            ),
        ),
    ),
)
