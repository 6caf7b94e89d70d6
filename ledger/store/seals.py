"""The hash that seals a stored line, and ties it to the line before.

A line ends ,"hash":"..."}. One with personal texts has ,"salts":"..." before that, and its hash
covers a salted digest in place of each text. So a text and its salt could be deleted, and the
digest kept, without any hash changing.
"""

import os
from hashlib import sha256

from events.encoding import MARK

_HASH = b',"hash":"%s"}'
_HASH_LENGTH = len(_HASH % bytes(64))
_SALTS = b',"salts":"'
_SALT_BYTES = 16


def sealed(body: bytes, head: bytes) -> tuple[bytes, bytes]:
    """The line and its hash. `body` is a JSON object without its closing brace."""
    if texts := body.count(MARK) // 2:
        salts = os.urandom(_SALT_BYTES * texts).hex(" ", _SALT_BYTES)
        body += b'%s%s"' % (_SALTS, salts.encode())
    head = _hash(body, head)
    return body + _HASH % head, head


def unbroken(line: bytes, head: bytes) -> bytes | None:
    """The line's hash, if it is as it was sealed, and follows that head."""
    try:
        head = _hash(line[:-_HASH_LENGTH], head)
    except ValueError:  # The texts and the salts differ in number.
        return None
    return head if line.endswith(_HASH % head) else None


def _hash(body: bytes, head: bytes) -> bytes:
    if MARK in body:
        body, _, salts = body.rpartition(_SALTS)
        parts = body.split(MARK)
        salted = map(b" ".join, zip(salts[:-1].split(b" "), parts[1::2], strict=True))
        parts[1::2] = [digest.hexdigest().encode() for digest in map(sha256, salted)]
        body = MARK.join(parts)
    return sha256(head + body).hexdigest().encode()
