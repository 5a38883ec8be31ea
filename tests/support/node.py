"""Running JavaScript in Node, beside an exported site."""

import json
import os
import shutil
import subprocess

import pytest


def node_program():
    if not (path := shutil.which("node")):
        assert not os.environ.get("NEEDS_BROWSER"), "no Node, and this run may not skip it"
        pytest.skip("no Node: install Node 20.19 or later")
    return path


def in_node(site, function, items):
    """The results of a function, given as JavaScript, for each item. `game` is bakers-dozen.js."""
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import * as game from {json.dumps((site / "bakers-dozen.js").as_uri())};
        const results = [];
        for (const item of JSON.parse(readFileSync(0))) {{
          try {{
            results.push(await ({function})(item));
          }} catch (error) {{
            results.push({{ ...error, error: error.message }});
          }}
        }}
        console.log(JSON.stringify(results));"""
    command = [node_program(), "--input-type=module", "--eval", script]
    return json.loads(subprocess.check_output(command, input=json.dumps(items), text=True))
