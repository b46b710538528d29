"""Prints an admin key for the original Vayl server, issued through its own client."""

import os

from vayl import Vayl  # type: ignore[import-not-found,import-untyped,unused-ignore]

with Vayl(env=dict(os.environ)) as memory:
    print(memory.call("create_principal", name="operator", role="admin"))
