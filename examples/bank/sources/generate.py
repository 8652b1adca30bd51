"""Makes the bank's exposures and liquidity positions: it cuts each book's total into accounts of random size."""

from decimal import Decimal
from pathlib import Path
from random import Random

# The drawn amount of each exposure class in March, in millions of euros.
DRAWN = {
    "corporate": "8597.45", "corporate_rated_a": 2200, "corporate_rated_bbb": 1800,
    "sovereign": 11883, "regional_government": 900, "covered_bond": 2100,
    "institution": 3200, "institution_rated_a": 1400, "institution_unrated": 600,
    "project_running": 500, "project_building": 400, "retail": 7600, "retail_card": 900,
    "home_loan": 9000, "mortgage": 12000, "mortgage_ltv_90": 900, "mortgage_ltv_over_100": 160,
    "property_ltv_60": 1200, "property_ltv_80": 500, "property_ltv_over_80": 200,
    "defaulted": 450, "equity": 180, "equity_speculative": 30,
}
UNDRAWN = {"corporate,undrawn": 3000, "retail,undrawn": 1200}
EXPOSURES = {f"{name},drawn": total for name, total in DRAWN.items()} | UNDRAWN
LIQUIDITY = {
    "level_1_asset": 11200, "level_2a_asset": 2400, "loan_repayment": 2600,
    "stable_retail_deposit": 38000, "other_retail_deposit": 12500, "corporate_deposit": 17300,
}
GROWTH = {
    "2026q1": {},
    "2026q2": {
        "sovereign,drawn": -400, "corporate,drawn": "254.67", "mortgage,drawn": 410,
        "level_1_asset": -350, "corporate_deposit": 350,
    },
}
# Two closed accounts, and in March one that is in credit. Staging leaves them out.
CLOSED = ["EX-007,Sample Closed Account A,retail,drawn,0.00", "EX-008,Sample Closed Account B,retail,drawn,0.00"]
IN_CREDIT = {"2026q1": ["EX-009,Sample Trading Company,corporate,drawn,-35000000.00"], "2026q2": []}


def accounts(books, quarter, millions_each):
    """Yields a number, a book and an amount. An account keeps its number, and roughly its size, between quarters."""
    sizes, drift, first = Random("sizes"), Random(quarter), 1000
    for book, total in books.items():
        numbers = range(first, first + 8 + int(Decimal(total) / millions_each))
        first = numbers.stop
        weights = {number: int((1 + 9 * sizes.random() ** 6) * (980 + 40 * drift.random())) for number in numbers}
        # One account in fifty is not open in this quarter.
        weights = {number: weight for number, weight in weights.items() if drift.random() > 0.02}
        left = (Decimal(total) + Decimal(GROWTH[quarter].get(book, 0))) * 1_000_000
        weight_left = sum(weights.values())
        for number, weight in weights.items():
            amount = round(left * weight / weight_left, 2)
            left, weight_left = left - amount, weight_left - weight
            yield number, book, amount


def write(quarter, feed, lines):
    (Path(__file__).parent / quarter / f"{feed}.csv").write_text("\n".join(lines) + "\n", newline="\n")


for quarter in GROWTH:
    exposures = [f"EX-{n},Sample Client {n},{book},{amount}" for n, book, amount in accounts(EXPOSURES, quarter, 35)]
    header = "exposure_id,counterparty_name,exposure_class,facility,amount"
    write(quarter, "exposures", [header, *CLOSED, *IN_CREDIT[quarter], *exposures])
    positions = [f"LP-{n},{book},{amount}" for n, book, amount in accounts(LIQUIDITY, quarter, 250)]
    write(quarter, "liquidity_positions", ["position_id,category,amount", *positions])
