"""Reads and writes CSV files as lists of dictionaries."""

import csv


def read_csv(file):
    with open(file, newline="") as lines:
        return list(csv.DictReader(lines))


def write_csv(file, rows):
    with open(file, "w", newline="") as out:
        writer = csv.DictWriter(out, fieldnames=rows[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
