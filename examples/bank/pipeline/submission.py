"""Writes the requests that `corep-evidence package` takes."""

import json
import os
import shutil
from hashlib import sha256

from ingest import FEEDS, newest_delivery
from lineage import now

CHECKED_TABLES = {
    "corep_of": ["raw.capital_instruments", "raw.exposures", "mart.corep_c0100", "mart.corep_c0300"],
    "corep_lr": ["raw.capital_instruments", "raw.exposures", "mart.corep_c0100", "mart.corep_c4700"],
    "corep_lcr_da": ["raw.liquidity_positions", "mart.corep_c7600"],
}


def save(file, request):
    file.write_text(json.dumps(request, indent=2) + "\n")
    return file


def source_data(module, deliveries, folder):
    """The files that the module's figures rest on. The first column of each feed is its key."""
    feeds = [table.removeprefix("raw.") for table in CHECKED_TABLES[module] if table.startswith("raw.")]
    exports = [(f"raw.{feed}", newest_delivery(feed, deliveries), [*FEEDS[feed]][0]) for feed in feeds]
    if "exposures" in feeds:
        exports.append(("risk_weights", "dbt/seeds/risk_weights.csv", "exposure_class"))
    return [{"table": table, "file": os.path.relpath(file, folder), "key": [key]} for table, file, key in exports]


def write_request(module, cycle, filing, run_id, marts):
    """`cycle` is an entry of cycles.yaml. Paths are relative to the request, which lies beside the filing."""
    details = cycle["filings"][module]
    folder, digest = filing.parent, sha256(filing.read_bytes()).hexdigest()
    shutil.copy(f"mapping/{module}.yaml", folder / "mapping.yaml")
    if "adjustments" in details:
        shutil.copy(details["adjustments"], folder / "adjustments.csv")
    events = {} if "MARQUEZ_URL" in os.environ else {"events": ["../lineage.jsonl"]}
    # A real bank takes these from its sign-off tool.
    signers = {"preparer": "regulatory-reporting", "approver": "finance-directorate"}
    waivers = [waiver | {"at": now()} for waiver in details.get("waivers", [])]
    request = details | {
        "filing": filing.name,
        "taxonomy": [os.path.relpath("taxonomy", folder)],
        "mapping": "mapping.yaml",
        "mart_values": [{"table": table, "file": file.name} for table, file in marts.items()],
        "lineage": {"run_id": run_id, "code_version": cycle["code_version"]} | events,
        "validation": ["arelle.json", "../dbt", *(f"../gx/{table}.json" for table in CHECKED_TABLES[module])],
        "glossary": ["../../catalog/glossary.csv", "../../catalog/tables.json"],
        "policies": ["../../catalog/ranger.json"],
        "run_log": "../run_log.csv",
        "source_data": source_data(module, cycle["deliveries"], folder),
        "adjustments": "adjustments.csv" if "adjustments" in details else "none",
        "approvals": [{"role": role, "by": by, "at": now(), "filing_sha256": digest} for role, by in signers.items()],
        "submitted_at": now(),
    }
    if waivers:
        request["waivers"] = waivers
    if (folder / "reconciliations.csv").exists():
        request["reconciliations"] = "reconciliations.csv"
    return save(folder / "request.json", request)


def write_supplement(request_file):
    """Stands in for the supervisor's receipt, which arrives after the filing has been packaged."""
    request = json.loads(request_file.read_text())
    request_file.with_name("receipt.xml").write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        "<!-- Synthetic: no supervisor issued this. -->\n"
        "<receipt>\n"
        "  <reference>SAMPLE-0001</reference>\n"
        f"  <file>{request['filing']}</file>\n"
        "  <status>accepted</status>\n"
        f"  <received>{now()}</received>\n"
        "</receipt>\n"
    )
    supplement = {
        "submission_id": f"{request['submission_id']}-receipt",
        "filing": request["filing"],
        "supplements": request["submission_id"],
        "receipt": "receipt.xml",
    }
    return save(request_file.with_name("supplement.json"), supplement)
