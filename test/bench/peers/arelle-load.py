"""Has Arelle load a filing, offline and without validating it, and prints how many metric facts it understood."""

import os
import sys

from arelle.api.Session import Session
from arelle.RuntimeOptions import RuntimeOptions

filing, package = sys.argv[1:]
options = RuntimeOptions(
    entrypointFile=filing,
    packages=[package],
    internetConnectivity="offline",
    internetRecheck="never",
    disablePersistentConfig=True,
    keepOpen=True,
    logFile="logToStdErr",
)
session = Session()
session.run(options)
[model] = session.get_models()
if model.errors:
    sys.exit(f"Arelle reported {model.errors[:5]}")
print(sum(fact.concept is not None and fact.localName == "qMET" for fact in model.facts), flush=True)
# Freeing the model is no part of loading it.
os._exit(0)
