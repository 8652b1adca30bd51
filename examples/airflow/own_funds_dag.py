"""Both ways to seal a filing, on the example bank's recorded quarter. To run the first, from the project's root:

    export COREP_WORK_FOLDER=$(mktemp -d) AIRFLOW__CORE__DAGS_FOLDER=$PWD/examples/airflow
    export COREP_EVIDENCE_ARCHIVE=$COREP_WORK_FOLDER/archive AIRFLOW_HOME=$COREP_WORK_FOLDER/airflow
    export AIRFLOW__OPENLINEAGE__TRANSPORT='{"type":"file","append":true,"log_file_path":"'$COREP_WORK_FOLDER'/airflow-events.jsonl"}'
    airflow db migrate && airflow dags test own_funds_package

Its bundle is partial: the recorded Arelle log is older than the run that copies the filing, so it does not count.
"""

import json
import os
import shutil
from pathlib import Path

from airflow.sdk import DAG, task
from corep_evidence import filing_written, seal_evidence
from openlineage.client.event_v2 import Dataset

BANK = Path(__file__).resolve().parent.parent / "bank"
QUARTER = BANK / "recordings/2026q1"
WORK = Path(os.environ["COREP_WORK_FOLDER"])

# Named exactly as the runs that wrote them name them. A Python task records no input unless it declares one.
MARTS = [
    Dataset("postgres://warehouse:5432", f"corep.mart.corep_{name}") for name in ("c0100", "c0200", "c0300", "c0700")
]

EVIDENCE = {
    "taxonomy": [str(BANK / "taxonomy")],
    "mapping": str(QUARTER / "corep_of/mapping.yaml"),
    "validation": [str(QUARTER / "corep_of/arelle.json"), str(QUARTER / "dbt")],
    "glossary": [str(BANK / "recordings/catalog" / name) for name in ("glossary.csv", "tables.json")],
}

# The loads and dbt's runs, and the file that Airflow's OpenLineage transport appends to.
EVENT_FILES = [str(QUARTER / "lineage.jsonl"), str(WORK / "airflow-events.jsonl")]


@task(inlets=MARTS, retries=1)
def write_filing():
    """A stand-in for your XBRL writer: it copies a recorded filing. Only its last line is new to your task."""
    name = json.loads((QUARTER / "corep_of/request.json").read_text(encoding="utf-8"))["filing"]
    path = shutil.copy(QUARTER / "corep_of" / name, WORK)
    return filing_written(path)


# On your own store: the worker has COREP_EVIDENCE_ARCHIVE, COREP_EVIDENCE_SIGNING_KEY and AWS_ENDPOINT_URL_S3.
with DAG("own_funds_package", schedule=None) as package_dag:
    seal_evidence(write_filing(), EVIDENCE, EVENT_FILES)

# On AWS: the worker may only upload to the inbox, and holds no signing key.
with DAG("own_funds_submit", schedule=None) as submit_dag:
    seal_evidence(write_filing(), EVIDENCE, EVENT_FILES, inbox="{{ var.value.corep_inbox }}")
