"""What a front end needs in order to make a request, or to keep what it renders."""

from ledger.intake.files import File, load
from ledger.parsing.dates import parse_month
from ledger.store.files import drafted
from projections.systems import NAMES as SYSTEMS

__all__ = ["SYSTEMS", "File", "drafted", "load", "parse_month"]
