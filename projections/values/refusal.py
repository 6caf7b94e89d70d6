"""The one way in which a request fails."""

from collections.abc import Sequence

from projections.values.phrases import listed, quoted


class Refusal(Exception):
    """Nothing was appended. The message says where, why, and what to do."""


class Damaged(Refusal):
    """The stored log is not what was written."""


def unknown(kind: str, name: str, known: Sequence[str], remedy: str) -> Refusal:
    from projections.values.lookalikes import suggestions

    guesses = suggestions(name, known)
    guess = f"Did you mean {listed(guesses, last='or')}? " if guesses else ""
    return Refusal(f"No {kind} is called {quoted(name)}. {guess}{remedy}")
