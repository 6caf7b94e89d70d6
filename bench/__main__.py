"""Times the program against its yardsticks, in one run, and prints Markdown tables.

python -m bench [club] [million] [growth] [shapes] [scale] [RESULTS_FILE]...
"""

import compileall
import sys
import tempfile
from pathlib import Path

from bench import parts
from bench.ledgers import Ledgers

PARTS = ("club", "million", "growth", "shapes", "scale")


def main() -> None:
    chosen = sys.argv[1:] or PARTS
    if not all(part in PARTS or Path(part).is_file() for part in chosen):
        raise SystemExit(__doc__)
    for package in ("events", "projections", "ledger", "web", "cli"):
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        ledgers = Ledgers(Path(folder))
        for part in chosen:
            if part in PARTS:
                getattr(parts, part)(ledgers)
            else:
                parts.own(ledgers, part)


main()
