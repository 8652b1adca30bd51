"""Reads queries as JSON and prints the real columns that sqlglot finds behind each output column.

sqlglot has no roles: it lists every column that an expression names. Each rule below takes out of the query one
kind of input that only selects rows, so that what sqlglot then finds is what we call the value inputs.
"""

import json
import sys

import sqlglot
from sqlglot import exp
from sqlglot.lineage import lineage
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import build_scope


def case_tests(tree):
    for case in list(tree.find_all(exp.Case)):
        case.set("this", None)
        for branch in case.args["ifs"]:
            branch.set("this", exp.true())


def nullif_comparand(tree):
    for call in list(tree.find_all(exp.Nullif)):
        call.set("expression", exp.null())


def aggregate_filter(tree):
    for clause in list(tree.find_all(exp.Filter)):
        clause.replace(clause.this)


def window_keys(tree):
    for window in list(tree.find_all(exp.Window)):
        window.set("partition_by", None)
        window.set("order", None)


def compared_side(tree):
    for operation in list(tree.find_all(exp.Except, exp.Intersect)):
        for item in operation.expression.selects:
            item.replace(exp.alias_(exp.null(), item.alias_or_name, quoted=True))


def using_key(tree):
    # sqlglot writes every USING key as a COALESCE of both sides, which is its meaning only in a full join.
    for call in list(tree.find_all(exp.Coalesce)):
        if call.meta.get("written"):
            continue
        side = call.parent_select.args["joins"][0].side
        if side != "FULL":
            call.replace(call.expressions[0] if side == "RIGHT" else call.this)


RULES = [using_key, case_tests, nullif_comparand, aggregate_filter, window_keys, compared_side]


def inputs(tree, query, schema):
    scope = build_scope(tree)
    found = {}
    for name in query["columns"]:
        column = exp.column(name, quoted=True)
        root = lineage(column, tree, schema, scope=scope, dialect=query["dialect"], trim_selects=False, copy=False)
        tables = (node for node in root.walk() if isinstance(node.expression, exp.Table))
        found[name] = sorted({f"{n.expression.name}.{n.name.split('.')[-1].strip(chr(34))}".lower() for n in tables})
    return found


def answer(query, schema):
    tree = sqlglot.parse_one(query["sql"], dialect=query["dialect"])
    for call in tree.find_all(exp.Coalesce):
        call.meta["written"] = True
    tree = qualify(tree, schema=schema, dialect=query["dialect"])
    stages = [{"rule": None, "inputs": inputs(tree, query, schema)}]
    for rule in RULES:
        rule(tree)
        stages.append({"rule": rule.__name__, "inputs": inputs(tree, query, schema)})
    return stages


request = json.load(sys.stdin)
tables = {name: {f'"{column}"': "int" for column in columns} for name, columns in request["schema"].items()}
json.dump([answer(query, {"bank": {"raw": tables}}) for query in request["queries"]], sys.stdout)
