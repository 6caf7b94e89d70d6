"""The hash that seals a stored line, and ties it to the line before.

A line ends ,"hash":"..."}. One with personal texts has ,"salts":"..." before that, and its hash
covers a salted digest in place of each text. So a text and its salt could be deleted, and the
digest kept, without any hash changing.
"""

import os
from binascii import hexlify
from hashlib import sha256

from events.encoding import MARK

SEAL = b',"hash":"%s"}'
SEAL_LENGTH = len(SEAL % bytes(64))
_SALTS = b',"salts":"'
_SALT_BYTES = 16
_MARK_BYTE = ord(MARK)  # far quicker to look for than a text of one byte


def sealed(body: bytes, head: bytes) -> tuple[bytes, bytes]:
    """The line and its hash. `body` is a JSON object without its closing brace."""
    if texts := body.count(MARK) // 2:
        salts = os.urandom(_SALT_BYTES * texts).hex(" ", _SALT_BYTES)
        body += b'%s%s"' % (_SALTS, salts.encode())
    head = hash_of(body, head)
    return body + SEAL % head, head


def hash_of(body: bytes, head: bytes) -> bytes:
    """Of a line without its seal. Empty if the line hasn't one salt for each text."""
    if _MARK_BYTE in body:
        body, _, listed = body.rpartition(_SALTS)
        parts, salts = body.split(MARK), listed[:-1].split(b" ")
        if len(parts) != 2 * len(salts) + 1:
            return b""
        at = 1
        for salt in salts:
            parts[at] = hexlify(sha256(salt + b" " + parts[at]).digest())
            at += 2
        body = MARK.join(parts)
    return hexlify(sha256(head + body).digest())
