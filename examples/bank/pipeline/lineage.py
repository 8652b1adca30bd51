"""Records the steps that no OpenLineage integration covers: loading files and writing filings."""

import os
import platform
from contextlib import contextmanager
from datetime import datetime, timezone

from openlineage.client import OpenLineageClient
from openlineage.client.event_v2 import Job, Run, RunEvent, RunState
from openlineage.client.facet_v2 import processing_engine_run
from openlineage.client.uuid import generate_new_uuid

JOB_NAMESPACE = "corep-pipeline"


def now():
    return datetime.now(timezone.utc).isoformat().replace("+00:00", "Z")


def warehouse(table):
    """Names a table exactly as dbt-ol does. Any other spelling would break the chain."""
    return {"namespace": f"postgres://{os.environ['PGHOST']}:{os.environ['PGPORT']}", "name": f"corep.{table}"}


def send_events_to(file):
    """Points this process and dbt-ol at a file, and at Marquez too if MARQUEZ_URL is set."""
    settings = {
        "TYPE": "composite",
        "CONTINUE_ON_FAILURE": "false",
        "TRANSPORTS__FILE__TYPE": "file",
        "TRANSPORTS__FILE__LOG_FILE_PATH": str(file),
        "TRANSPORTS__FILE__APPEND": "true",
    }
    if "MARQUEZ_URL" in os.environ:
        settings |= {"TRANSPORTS__MARQUEZ__TYPE": "http", "TRANSPORTS__MARQUEZ__URL": os.environ["MARQUEZ_URL"]}
    os.environ.update({f"OPENLINEAGE__TRANSPORT__{key}": value for key, value in settings.items()})
    os.environ["OPENLINEAGE_NAMESPACE"] = JOB_NAMESPACE


@contextmanager
def recorded_run(job, inputs, outputs):
    """Emits START, yields the run id, then emits COMPLETE or FAIL."""
    engine = processing_engine_run.ProcessingEngineRunFacet(name="Python", version=platform.python_version())
    client, run = OpenLineageClient(), Run(runId=str(generate_new_uuid()), facets={"processing_engine": engine})

    def emit(state):
        job_id = Job(namespace=JOB_NAMESPACE, name=job)
        client.emit(RunEvent(eventType=state, eventTime=now(), run=run, job=job_id, inputs=inputs, outputs=outputs))

    emit(RunState.START)
    try:
        yield run.runId
    except Exception:
        emit(RunState.FAIL)
        raise
    emit(RunState.COMPLETE)
