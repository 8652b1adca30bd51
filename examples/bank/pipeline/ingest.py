"""Loads a delivered CSV file into the raw schema, with lineage from the file's columns to the table's."""

import shutil
from hashlib import sha256
from pathlib import Path

from openlineage.client.event_v2 import InputDataset, OutputDataset
from openlineage.client.facet_v2 import column_lineage_dataset as columns
from openlineage.client.facet_v2 import dataset_version_dataset, output_statistics_output_dataset, schema_dataset

from lineage import now, recorded_run, warehouse

FEEDS = {
    "capital_instruments": {"instrument_id": "text", "tier": "text", "kind": "text", "amount": "numeric"},
    "exposures": {
        "exposure_id": "text",
        "counterparty_name": "text",
        "exposure_class": "text",
        "facility": "text",
        "amount": "numeric",
    },
    "liquidity_positions": {"position_id": "text", "category": "text", "amount": "numeric"},
}


def newest_delivery(feed, deliveries):
    return [file for name in deliveries if (file := Path(f"sources/{name}/{feed}.csv")).exists()][-1]


def land(feed, deliveries):
    """Puts the feed's newest delivery in the landing folder. Returns the file and the delivery's name."""
    delivery = newest_delivery(feed, deliveries)
    Path("landing").mkdir(exist_ok=True)
    return Path(shutil.copy(delivery, "landing")), delivery.parent.name


def schema_facet(types):
    fields = [schema_dataset.SchemaDatasetFacetFields(name=name, type=kind) for name, kind in types.items()]
    return schema_dataset.SchemaDatasetFacet(fields=fields)


def copied_from(source, names):
    copy = [columns.Transformation(type="DIRECT", subtype="IDENTITY")]
    origin = {name: columns.InputField(source.namespace, source.name, name, transformations=copy) for name in names}
    return columns.ColumnLineageDatasetFacet(fields={name: columns.Fields([origin[name]]) for name in names})


def ingest(db, feed, deliveries):
    """Returns the table's line of the run log."""
    file, delivery = land(feed, deliveries)
    table, types = f"raw.{feed}", FEEDS[feed]
    version = dataset_version_dataset.DatasetVersionDatasetFacet(datasetVersion=delivery)
    source = InputDataset("file", file.as_posix(), facets={"schema": schema_facet(types), "version": version})
    stored = types | {"loaded_at": "timestamptz"}
    facets = {"schema": schema_facet(stored), "columnLineage": copied_from(source, types)}
    target = OutputDataset(**warehouse(table), facets=facets)

    with recorded_run(f"ingest.{feed}", [source], [target]) as run_id, file.open() as rows:
        definition = ", ".join(f"{name} {kind}" for name, kind in stored.items())
        db.execute(f"create schema if not exists raw; drop table if exists {table}")
        db.execute(f"create table {table} ({definition} default now())")
        db.copy_expert(f"copy {table} ({', '.join(types)}) from stdin with (format csv, header match)", rows)
        db.execute(f"select count(*), sum(amount) from {table}")
        count, total = db.fetchone()
        statistics = output_statistics_output_dataset.OutputStatisticsOutputDatasetFacet(rowCount=count)
        target.outputFacets = {"outputStatistics": statistics}

    return {
        "run": run_id,
        "table": f"corep.{table}",
        "row_count": count,
        "rows_rejected": 0,
        "rejection_reason": "",
        "control_total": total,
        "source_location": file.as_posix(),
        "source_version": delivery,
        "source_sha256": sha256(file.read_bytes()).hexdigest(),
        "time": now(),
    }
