"""Writes a module's xBRL-CSV report package from the marts, and has Arelle validate it."""

import json
import shutil
import subprocess
from datetime import datetime, timezone
from decimal import ROUND_HALF_UP, Decimal
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import yaml
from openlineage.client.event_v2 import InputDataset, OutputDataset

from csv_files import read_csv
from lineage import recorded_run, warehouse

ENTITY = "DUMMYLEI123456789012.CON"
FRAMEWORK = "www.eba.europa.eu/eu/fr/xbrl/crr/fws/corep/4.2"
DECIMALS = {"decimalsMonetary": -4, "decimalsPercentage": 4}


def read_taxonomy(path):
    return json.loads(Path("taxonomy", FRAMEWORK, path).read_text())


def cells_of(module):
    """Yields each cell of the module as its table, row, column, datapoint and decimals."""
    for entry in read_taxonomy(f"mod/{module}.json")["documentInfo"]["extends"]:
        if entry.startswith("../tab/"):
            [template] = read_taxonomy(f"mod/{entry}")["tableTemplates"].values()
            for datapoint, properties in template["columns"]["datapoint"]["propertyGroups"].items():
                table, row, column = properties["eba:documentation"]["cellcode"].strip("{}").split(", ")[:3]
                yield table, row[1:], column[1:], datapoint, DECIMALS[properties["decimals"].lstrip("$")]


def export_mart(db, table, folder):
    """Saves the mart as CSV, and returns the file."""
    file = folder / f"{table.removeprefix('mart.')}.csv"
    with file.open("w") as out:
        db.copy_expert(f"copy (select * from {table} as mart order by mart) to stdout with (format csv, header)", out)
    return file


def values_of(rule, mart, row, column):
    """Yields a cell's sheet key, if it has one, and its value: once from a wide mart, once a sheet from a long one."""
    where = rule.get("where", {})
    codes = {"{row}": row, "{column}": column}
    for record in mart:
        if all(record[name] == codes[value] for name, value in where.items() if value in codes):
            key = {value.strip("{}"): record[name] for name, value in where.items() if value not in codes}
            yield key, Decimal(record[rule["source_column"].format(row=row)])


def facts_of(module, rules, marts, adjustments):
    """Returns the lines of each table's CSV file. The first rule that fits a cell says where its value is."""
    tables = {}
    for table, row, column, datapoint, decimals in cells_of(module):
        cell = f"{table.replace('_', ' ')} r{row} c{column}"
        rule = next(rule for rule in rules if fnmatch(cell, rule["cell"]))
        adjusted_by = sum(Decimal(entry["amount"]) for entry in adjustments if entry["cell"] == cell)
        for key, amount in values_of(rule, marts[rule["source_table"]], row, column):
            value = (amount + adjusted_by).quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP)
            lines = tables.setdefault(table, [",".join(["datapoint", "factValue", *key])])
            lines.append(",".join([datapoint, f"{value:f}", *key.values()]))
    return tables


def file_name(module, reference_date):
    version = read_taxonomy(f"mod/{module}.json")["documentInfo"]["eba:documentation"]["ModuleVersion"]
    digits = "".join(part.zfill(2) for part in version.split("."))
    created = datetime.now(timezone.utc).strftime("%Y%m%d%H%M%S%f")[:-3]
    return f"{ENTITY}_FR_COREP{digits}_{module.replace('_', '').upper()}_{reference_date}_{created}.zip"


def write_package(file, module, reference_date, tables):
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
    """Returns the filing, the id of the run that wrote it, and the export of each mart that it was made from."""
    rules = yaml.safe_load(Path(f"mapping/{module}.yaml").read_text())["mappings"]
    tables = sorted({rule["source_table"] for rule in rules})
    file = folder / file_name(module, reference_date)
    inputs = [InputDataset(**warehouse(table)) for table in tables]

    with recorded_run(f"filing.{module}", inputs, [OutputDataset("file", file.as_posix())]) as run_id:
        exports = {table: export_mart(db, table, folder) for table in tables}
        marts = {table: read_csv(export) for table, export in exports.items()}
        facts = facts_of(module, rules, marts, read_csv(adjustments) if adjustments else [])
        write_package(file, module, reference_date, facts)
    return file, run_id, exports


def validate(filing, log):
    """Arelle's exit status says nothing about validity. The verdict is in the log."""
    with TemporaryDirectory(dir=".") as scratch:
        package = shutil.make_archive(f"{scratch}/taxonomy", "zip", base_dir="taxonomy")
        offline = ["--internetConnectivity", "offline", "--disablePersistentConfig", "--xdgConfigHome", scratch]
        # Without the counts, a log cannot show that any assertion was evaluated.
        checks = ["--validate", "--formulaAsserResultCounts"]
        files = ["--file", filing, "--packages", package, "--logFile", log]
        subprocess.run(["arelleCmdLine", *files, *checks, *offline], check=True)
