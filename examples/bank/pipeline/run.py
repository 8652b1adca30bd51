"""Runs the reporting cycles named on the command line, or all of cycles.yaml, into output/."""

import json
import os
import shutil
import sys
from pathlib import Path

os.environ["GX_ANALYTICS_ENABLED"] = "false"

import psycopg2
import yaml

from csv_files import write_csv
from filing import validate, write_filing
from ingest import FEEDS, ingest
from lineage import send_events_to
from quality import check_tables
from reconcile import reconciliations
from submission import write_request, write_supplement
from transform import build_models, staging_log

OUTPUT = Path("output")


def run_cycle(db, cycle, folder):
    """Yields the cycle's requests in the order in which they are packaged."""
    date, events = cycle["reference_date"], folder / "lineage.jsonl"
    folder.mkdir()
    send_events_to(events.resolve())

    run_log = [ingest(db, feed, cycle["deliveries"]) for feed in FEEDS]
    build_models(date, folder / "dbt")
    run_log += [staging_log(db, feed, events) for feed in FEEDS]
    write_csv(folder / "run_log.csv", run_log)
    check_tables(date, folder / "gx")

    for module, details in cycle["filings"].items():
        (folder / module).mkdir()
        filing, run_id, marts = write_filing(db, module, date, details.get("adjustments"), folder / module)
        if rows := reconciliations(db, module, cycle):
            write_csv(folder / module / "reconciliations.csv", rows)
        validate(filing, folder / module / "arelle.json")
        request = write_request(module, cycle, filing, run_id, marts)
        yield request
        if module == cycle.get("receipt_for"):
            yield write_supplement(request)


def main(names):
    os.chdir(Path(__file__).resolve().parent.parent)
    cycles = yaml.safe_load(Path("cycles.yaml").read_text())
    if unknown := set(names) - set(cycles):
        sys.exit(f"cycles.yaml has no {', '.join(sorted(unknown))}. It has {', '.join(cycles)}.")
    if OUTPUT.exists():
        sys.exit(f"{OUTPUT.resolve()} holds an earlier run's evidence. Move it away first.")
    shutil.copytree("catalog", OUTPUT / "catalog")

    connection = psycopg2.connect(dbname="corep")
    connection.autocommit = True
    with connection.cursor() as db:
        requests = [request for name in names or cycles for request in run_cycle(db, cycles[name], OUTPUT / name)]
    listed = [request.relative_to(OUTPUT).as_posix() for request in requests]
    (OUTPUT / "requests.json").write_text(json.dumps(listed, indent=2) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
