"""Runs the example DAGs in one process. The filing's task fails on its first try, so that try numbers differ."""

import shutil
import sys
from unittest import mock

from airflow.utils.db import upgradedb

upgradedb()

import own_funds_dag

for dag in (own_funds_dag.package_dag, own_funds_dag.submit_dag):
    with mock.patch("shutil.copy", wraps=shutil.copy, side_effect=[OSError("the first try fails"), mock.DEFAULT]):
        if dag.test().state != "success":
            sys.exit(f"{dag.dag_id} failed")
