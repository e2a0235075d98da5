"""Checks jobs against a JSON Schema, as an editor does.

usage: check_job.py SCHEMA JOB...
"""
import json
import sys
from pathlib import Path

import jsonschema
import yaml

schema = json.loads(Path(sys.argv[1]).read_text())
jsonschema.Draft7Validator.check_schema(schema)
faults = [f"{job}: {error.message}" for job in sys.argv[2:]
          for error in jsonschema.Draft7Validator(schema).iter_errors(yaml.safe_load(Path(job).read_text()))]
sys.exit("\n".join(faults) or None)
