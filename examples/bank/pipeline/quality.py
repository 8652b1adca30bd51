"""Runs Great Expectations on the raw tables and the marts, and saves one result for each table."""

import json

import great_expectations as gx
import great_expectations.expectations as expect

from lineage import now

SUITES = {
    "raw.capital_instruments": [
        expect.ExpectColumnValuesToNotBeNull(column="amount"),
        expect.ExpectColumnValuesToBeInSet(column="tier", value_set=["CET1", "AT1", "T2"]),
        expect.ExpectTableRowCountToBeBetween(min_value=1),
    ],
    "raw.exposures": [
        expect.ExpectColumnValuesToNotBeNull(column="counterparty_name"),
        expect.ExpectColumnMinToBeBetween(column="amount", min_value=0),
    ],
    "raw.liquidity_positions": [expect.ExpectColumnValuesToBeBetween(column="amount", min_value=0)],
    "mart.corep_c0100": [
        expect.ExpectColumnValuesToBeBetween(column="cet1_capital", min_value=0),
        expect.ExpectTableRowCountToEqual(value=1),
    ],
    "mart.corep_c0300": [expect.ExpectColumnValuesToBeBetween(column="cet1_ratio", min_value=0.045, max_value=1)],
    "mart.corep_c4700": [expect.ExpectColumnValuesToBeBetween(column="leverage_ratio", min_value=0.03, max_value=1)],
    "mart.corep_c7600": [expect.ExpectColumnValuesToBeBetween(column="liquidity_coverage_ratio", min_value=1)],
}


def check_tables(reference_date, reports):
    reports.mkdir(parents=True)
    context = gx.get_context(mode="ephemeral")
    # The PG* variables supply the host, the port and the user.
    warehouse = context.data_sources.add_sql("warehouse", connection_string="postgresql+psycopg2:///corep")
    for table, expectations in SUITES.items():
        schema, name = table.split(".")
        asset = warehouse.add_table_asset(table, table_name=name, schema_name=schema)
        suite = context.suites.add(gx.ExpectationSuite(table, expectations=[each.copy() for each in expectations]))
        batch = asset.add_batch_definition_whole_table("all")
        validation = gx.ValidationDefinition(name=table, data=batch, suite=suite)
        # The name states the period. Without run_time, a name that reads as a date also becomes the run's time.
        run_id = gx.RunIdentifier(run_name=reference_date, run_time=now())
        result = context.validation_definitions.add(validation).run(run_id=run_id)
        (reports / f"{table}.json").write_text(json.dumps(result.to_json_dict(), indent=1))
