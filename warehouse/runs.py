"""The record of runs: what went in, and whether anything has changed since the last one."""

from datetime import datetime

from skyhouse import __version__
from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.dbt_build import source_digest
from skyhouse.warehouse.loading.ledger import now_utc

_EVERYTHING_BUILT = ("dbt_project/models/**/*.*", "dbt_project/seeds/**/*.*", "expectations/**/*.py", "warehouse/*.py")


def science_digest() -> str:
    """Of the code behind partitioned models that dbt's own checksums do not cover."""
    return source_digest("python_models/**/*.py", "dbt_project/macros/**/*.sql")


def build_digest(connection: Connection) -> str:
    """Of the files, settings and code that the marts depend on, and of which models exist."""
    query = """
        select md5(concat(
            ?,
            (
                select string_agg(files::varchar, '' order by files::varchar)
                from (
                    select * exclude (file_id, arrival, seen_at_utc), if(is_rejected, null, (file_id, arrival))
                    from raw.source_files
                ) as files
            ),
            (select sum(hash(spans)) from raw.file_spans as spans),
            (
                select string_agg(name || value, '' order by name) from raw.settings
                where split_part(name, '.', 1) not in ('compute', 'fetch')
            ),
            (
                select string_agg(table_name, ' ' order by table_name) from information_schema.tables
                where table_schema in ('staging', 'intermediate', 'marts')
            )
        ))
    """
    [(digest,)] = connection.execute(query, [__version__ + source_digest(*_EVERYTHING_BUILT)]).fetchall()
    return digest


def is_up_to_date(connection: Connection) -> bool:
    [(last_digest,)] = connection.execute("select arg_max(build_digest, run_id) from meta.runs").fetchall()
    return last_digest == build_digest(connection)


def record_run(connection: Connection, started_at_utc: datetime) -> int:
    query = """
        insert into meta.runs
        select
            (select coalesce(max(run_id), 0) + 1 from meta.runs), ?, ?, ?,
            (select json_group_object(name, value::json) from raw.settings),
            (select coalesce(list(sha256 order by sha256), []) from raw.source_files where not is_rejected),
            ?
        returning run_id
    """
    [(run_id,)] = connection.execute(
        query, [started_at_utc, now_utc(), __version__, build_digest(connection)]
    ).fetchall()
    return run_id
