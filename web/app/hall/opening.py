"""An open hall: where it listens, its keys, and how long it lasts."""

import threading
import time
from ipaddress import ip_address

import ifaddr

from ledger.usecases.questions.tournaments import ListTournaments
from projections.values.calendar import Day
from web.app.desk import Desk
from web.app.gate import Gate
from web.app.hall import pages
from web.app.listener import LOOPBACK, Listener
from web.pages.tournaments import in_progress

LASTS_SECONDS = 12 * 3600
_WITHOUT_KEY = "This hall is closed, or its code has changed. Ask the organiser for the new one."


def networks() -> dict[str, str]:
    """This computer's addresses on local networks, the likeliest first, and their names. A public
    address is never offered."""
    found = {
        each.ip: f"{adapter.nice_name} ({each.ip})"
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and (ip := ip_address(each.ip)).is_private
        if not (ip.is_loopback or ip.is_link_local)
    }
    at_home_first = sorted(found, key=lambda address: not address.startswith("192.168."))
    return {address: found[address] for address in at_home_first} | {LOOPBACK: "this computer only"}


class Hall:
    def __init__(self, desk: Desk, host: str, tournament: str | None, day: Day) -> None:
        """`tournament` is a key. With none, it takes that day's games among those `present`."""
        self.tournament, self.day, self.host = tournament, day, host
        self.present: frozenset[int] = frozenset()
        self._desk, self._listener = desk, Listener(host)
        self.ends = time.time() + LASTS_SECONDS  # A timer stands still while a laptop sleeps.
        gate = Gate(self._listener, ["phone", "wall"], _WITHOUT_KEY)
        self.phones, self.wall = gate.address("phone"), gate.address("wall", "/wall")
        self.flask = pages.app_of(desk, self, gate)
        self._listener.serve(self.flask)
        self._timer = threading.Timer(LASTS_SECONDS, self.close)
        self._timer.daemon = True
        self._timer.start()

    @property
    def is_open(self) -> bool:
        return time.time() < self.ends

    def close(self) -> None:
        with self._desk.turn:
            if self._desk.hall is not self:
                return
            self._desk.hall, self.ends = None, 0
        self._timer.cancel()
        self._listener.close()


def open_hall(desk: Desk, host: str, tournament: str | None, day: Day) -> Hall:
    """One that is open stays as it is."""
    if desk.hall and not desk.hall.is_open:
        desk.hall.close()
    with desk.turn:
        desk.hall = desk.hall or Hall(desk, host, tournament, day)
        return desk.hall


def open_for_tonight(desk: Desk) -> Hall:
    """For the latest tournament in progress, if there is one, on the likeliest network."""
    view = desk.look()
    running = in_progress(view.ask(ListTournaments()).tournaments)
    return open_hall(desk, next(iter(networks())), running[0].key if running else None, view.today)
