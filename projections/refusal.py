"""The one way in which a request fails."""


class Refusal(Exception):
    """Nothing was appended. The message gives the place, the cause and the remedy."""


class Damaged(Refusal):
    """The stored log is not what was written."""
