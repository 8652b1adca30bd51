"""Builds the models under dbt-ol and keeps dbt's reports."""

import json
import os
import shutil
import subprocess

PROJECT = ["--project-dir", "dbt", "--profiles-dir", "dbt"]


def dbt(*command):
    # A new process each time: dbt reads its environment once, and would keep the first cycle's date.
    subprocess.run(["dbt", *command, *PROJECT, "--quiet"], check=True)


def build_models(reference_date, reports):
    # dbt copies this into its reports, which ties them to the period.
    os.environ["DBT_ENV_CUSTOM_ENV_reporting_date"] = reference_date
    reports.mkdir(parents=True)

    dbt("source", "freshness")
    subprocess.run(["dbt-ol", "build", *PROJECT], check=True)
    # Copy these now: the next dbt command overwrites them.
    for name in ["sources.json", "run_results.json", "manifest.json"]:
        shutil.copy(f"dbt/target/{name}", reports)
    dbt("docs", "generate", "--no-compile")
    shutil.copy("dbt/target/catalog.json", reports)


def staging_log(db, feed, events_file):
    """Returns the staging table's line of the run log."""
    table = f"corep.staging.stg_{feed}"
    events = map(json.loads, events_file.read_text().splitlines())
    # dbt-ol only logs a failed send, so this also proves that the run was recorded.
    [event] = [e for e in events if e["eventType"] == "COMPLETE" and any(o["name"] == table for o in e["outputs"])]
    db.execute(f"select count(*), sum(amount), (select count(*) from raw.{feed} where amount <= 0) from {table}")
    count, total, rejected = db.fetchone()
    return {
        "run": event["run"]["runId"],
        "table": table,
        "row_count": count,
        "rows_rejected": rejected,
        "rejection_reason": "Left out by amount > 0" if rejected else "",
        "control_total": total,
        "time": event["eventTime"],
    }
