from skyhouse.warehouse.dictionary import PAGE, dictionary_page, documented_marts


def test_the_page_is_up_to_date():
    is_current = PAGE.read_text(encoding="utf-8") == dictionary_page()
    assert is_current, "Run `python -m skyhouse.warehouse.dictionary`."


def test_every_column_in_the_warehouse_carries_its_description(demo_warehouse):
    described = {
        (mart["name"], column["name"], column.get("description", "").strip() or "undocumented")
        for mart in documented_marts()
        for column in mart["columns"]
    }
    query = "select table_name, column_name, trim(comment, e' \\n') from duckdb_columns() where schema_name = 'marts'"
    assert set(demo_warehouse.rows(query)) == described


def test_every_mart_in_the_warehouse_states_its_grain(demo_warehouse):
    comments = demo_warehouse.rows("""
        select table_name, comment from duckdb_tables() where schema_name = 'marts'
        union all
        select view_name, comment from duckdb_views() where schema_name = 'marts'
    """)
    assert len(comments) == len(documented_marts())
    assert [name for name, comment in comments if not (comment or "").startswith("One row per")] == []
