"""Sets filed cells against the ledger and FINREP, and works out the differences that the bank expects."""

from csv_files import read_csv
from ingest import newest_delivery

CAPITAL = "select sum(eligible_amount) from intermediate.int_capital_by_tier"
# An expected difference is an explanation and a query for its amount. It has the sign of filed less booked.
CET1_AGAINST_EQUITY = {
    "Goodwill is deducted from capital": f"{CAPITAL} where kind = 'goodwill'",
    "Perpetual notes are equity, but count as Additional Tier 1": f"select -({CAPITAL} where tier = 'AT1')",
}
UNDRAWN = {
    "Undrawn facilities are off the balance sheet": (
        "select sum(exposure_value) from intermediate.int_weighted_exposures where facility = 'undrawn'"
    )
}
# For each module: a cell, the book and the line that it is set against, and the expected differences.
RECONCILED = {
    "corep_of": [
        ("C 01.00 r0020 c0010", "General ledger", "equity", CET1_AGAINST_EQUITY),
        ("C 01.00 r0020 c0010", "FINREP F 01.03", "total_equity", CET1_AGAINST_EQUITY),
        ("C 01.00 r0130 c0010", "General ledger", "retained_earnings", {}),
        ("C 01.00 r0750 c0010", "General ledger", "eligible_subordinated_debt", {}),
    ],
    "corep_lr": [("C 47.00 r0300 c0010", "FINREP F 01.01", "total_assets_less_goodwill", UNDRAWN)],
}


def amount_of(db, query):
    db.execute(query)
    return db.fetchone()[0]


def reconciliations(db, module, cycle):
    """Returns the rows of the module's table: one for each expected difference, or one where none is expected."""
    delivered = read_csv(newest_delivery("books", cycle["deliveries"]))
    books = {(row["book"], row["line"]): row["amount"] for row in delivered}
    register = cycle["filings"][module].get("adjustments")
    adjustments = read_csv(register) if register else []
    rows = []
    for cell, book, line, expected in RECONCILED.get(module, []):
        items = [(amount_of(db, query), explanation) for explanation, query in expected.items()]
        items += [(row["amount"], "Manual adjustment, not yet booked") for row in adjustments if row["cell"] == cell]
        for explained, explanation in items or [("", "")]:
            figures = {"cell": cell, "against": book, "amount": books[book, line], "explained": explained}
            rows.append(figures | {"explanation": explanation, "reviewer": "financial-control"})
    return rows
