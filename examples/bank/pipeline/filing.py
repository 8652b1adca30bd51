"""Writes a module's xBRL-CSV report package from the marts, and has Arelle validate it."""

import csv
import json
import shutil
import subprocess
from datetime import datetime, timezone
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import yaml
from openlineage.client.event_v2 import InputDataset, OutputDataset

from lineage import recorded_run, warehouse

ENTITY = "DUMMYLEI123456789012.CON"
FRAMEWORK = "www.eba.europa.eu/eu/fr/xbrl/crr/fws/corep/4.2"
DECIMALS = {"decimalsMonetary": -4, "decimalsPercentage": 4}


def read_taxonomy(path):
    return json.loads(Path("taxonomy", FRAMEWORK, path).read_text())


def datapoint_of(cell):
    """Returns the table, the datapoint and the decimals of a cell such as `C 01.00 r0020 c0010`."""
    table, row, column = cell.replace(" ", "_", 1).split()
    [template] = read_taxonomy(f"tab/{table.lower()}/{table.lower()}.json")["tableTemplates"].values()
    for datapoint, properties in template["columns"]["datapoint"]["propertyGroups"].items():
        if properties["eba:documentation"]["cellcode"] == f"{{{table}, {row}, {column}}}":
            return table, datapoint, DECIMALS[properties["decimals"].lstrip("$")]
    raise LookupError(f"The taxonomy has no cell {cell}")


def file_name(module, reference_date):
    version = read_taxonomy(f"mod/{module}.json")["documentInfo"]["eba:documentation"]["ModuleVersion"]
    digits = "".join(part.zfill(2) for part in version.split("."))
    created = datetime.now(timezone.utc).strftime("%Y%m%d%H%M%S%f")[:-3]
    return f"{ENTITY}_FR_COREP{digits}_{module.replace('_', '').upper()}_{reference_date}_{created}.zip"


def write_package(file, module, reference_date, amounts):
    tables = {}
    for cell, amount in amounts.items():
        table, datapoint, decimals = datapoint_of(cell)
        value = amount.quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP)
        tables.setdefault(table, ["datapoint,factValue"]).append(f"{datapoint},{value:f}")

    parameters = {"entityID": f"rs:{ENTITY}", "refPeriod": reference_date, "baseCurrency": "iso4217:EUR"} | DECIMALS
    report = {"documentType": "https://xbrl.org/2021/xbrl-csv", "extends": [f"http://{FRAMEWORK}/mod/{module}.json"]}
    package = {"documentType": "https://xbrl.org/report-package/2023"}
    members = {
        "META-INF/reportPackage.json": [json.dumps({"documentInfo": package})],
        "reports/report.json": [json.dumps({"documentInfo": report})],
        "reports/parameters.csv": ["name,value", *(f"{name},{value}" for name, value in parameters.items())],
        "reports/FilingIndicators.csv": ["templateID,reported", *(f"{table[:7]},true" for table in tables)],
    } | {f"reports/{table.lower()}.csv": lines for table, lines in tables.items()}
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, lines in members.items():
            archive.writestr(f"{file.stem}/{name}", "\n".join(lines) + "\n")


def write_filing(db, module, reference_date, adjustments, folder):
    """Returns the filing, the id of the run that wrote it, and the mart values that it was made from."""
    mappings = yaml.safe_load(Path(f"mapping/{module}.yaml").read_text())["mappings"]
    file = folder / file_name(module, reference_date)
    inputs = [InputDataset(**warehouse(table)) for table in sorted({entry["source_table"] for entry in mappings})]

    with recorded_run(f"filing.{module}", inputs, [OutputDataset("file", file.as_posix())]) as run_id:
        mart_values, amounts = [], {}
        for entry in mappings:
            table, column = entry["source_table"], entry["source_column"]
            db.execute(f"select {column} from {table}")
            [(amounts[entry["cell"]],)] = db.fetchall()
            mart_values.append({"table": table, "column": column, "value": f"{amounts[entry['cell']]:f}"})
        if adjustments:
            for adjustment in csv.DictReader(Path(adjustments).read_text().splitlines()):
                amounts[adjustment["cell"]] += Decimal(adjustment["amount"])
        write_package(file, module, reference_date, amounts)
    return file, run_id, mart_values


def validate(filing, log):
    """Arelle's exit status says nothing about validity. The verdict is in the log."""
    with TemporaryDirectory(dir=".") as scratch:
        package = shutil.make_archive(f"{scratch}/taxonomy", "zip", base_dir="taxonomy")
        offline = ["--internetConnectivity", "offline", "--disablePersistentConfig", "--xdgConfigHome", scratch]
        # Without the counts, a log cannot show that any assertion was evaluated.
        checks = ["--validate", "--formulaAsserResultCounts"]
        files = ["--file", filing, "--packages", package, "--logFile", log]
        subprocess.run(["arelleCmdLine", *files, *checks, *offline], check=True)
