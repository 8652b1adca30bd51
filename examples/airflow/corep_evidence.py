"""The task that a bank adds after the one that writes its filing. Put this file beside your DAGs (Airflow 3)."""

import json
import logging
import shutil
import subprocess
from pathlib import Path

from airflow.providers.openlineage.plugins.macros import lineage_run_id
from airflow.sdk import get_current_context, task
from airflow.sdk.exceptions import AirflowFailException

log = logging.getLogger(__name__)

TRY_AGAIN = 3


def filing_written(path):
    """What the task that wrote the filing returns.

    Call it inside that task. The run id is made from the task's name and try number, so anywhere else it is another's.
    """
    return {"filing": str(Path(path).resolve()), "run_id": lineage_run_id(get_current_context()["ti"])}


def write_request(written, evidence, event_files):
    """Writes the request beside the filing, once for each run that wrote a filing.

    A retry must bring the same bytes to get the same bundle, and Airflow goes on appending to its event file.
    So the events are copied, and a request that exists is used again.
    If nothing was sealed and you change the task's arguments, remove the folder evidence-RUN_ID.
    """
    folder = Path(written["filing"]).parent / f"evidence-{written['run_id']}"
    request = folder / "request.json"
    if request.exists():
        return request
    folder.mkdir(exist_ok=True)
    lineage = {"run_id": written["run_id"]}
    if event_files:
        lineage["events"] = [f"events-{number}.jsonl" for number in range(len(event_files))]
        for source, name in zip(event_files, lineage["events"]):
            shutil.copyfile(source, folder / name)
    values = {"submission_id": f"airflow-{written['run_id']}", **evidence, "filing": written["filing"], "lineage": lineage}
    unfinished = folder / "request.unfinished"
    unfinished.write_text(json.dumps(values, indent=2), encoding="utf-8")
    return unfinished.replace(request)


@task(retries=3)
def seal_evidence(written, evidence, event_files=(), inbox=None):
    """Seals the filing, and returns the bundle's id, location and status.

    written: what `filing_written` gave.
    evidence: the request's other keys, with absolute paths or s3:// URLs.
    event_files: OpenLineage files. Without any, Marquez is asked.
    inbox: the s3:// inbox of a deployment on AWS. Without it this worker packages, with its own archive and key.
    """
    request = str(write_request(written, evidence, event_files))
    command = ["submit", request, "--inbox", inbox, "--wait"] if inbox else ["package", request]
    done = subprocess.run(["corep-evidence", *command, "--json"], capture_output=True, encoding="utf-8")
    if done.returncode != 0:
        # A worker that was killed has a negative status, and is worth another try too.
        failure = RuntimeError if done.returncode == TRY_AGAIN or done.returncode < 0 else AirflowFailException
        raise failure(f"corep-evidence ended with status {done.returncode}: {done.stderr or done.stdout}")

    result = json.loads(done.stdout)
    for notice in result["gaps"] + result["findings"] + result["warnings"]:
        log.warning("%(code)s %(subject)s: %(message)s %(remedy)s", notice)
    summary = {key: result[key] for key in ("bundle_id", "location", "version", "created", "current", "status")}
    return {**summary, "gaps": len(result["gaps"]), "findings": len(result["findings"])}
