"""The hash that seals a stored line, and ties it to the line before.

A line ends ,"hash":"..."}. One with personal texts has ,"salts":"..." before that, and its hash
covers a salted digest in place of each text. So a text can be erased without any hash changing: its
salt gives way to "=" and the digest, and a stand-in fills the *gap*.
"""

import os
from binascii import hexlify
from collections.abc import Iterator, Mapping
from hashlib import sha256

from events.encoding import MARK

STREAM = "ledger"
ERASED_SALT = b"="
SEAL = b',"hash":"%s"}'
SEAL_LENGTH = len(SEAL % bytes(64))
_SALTS = b',"salts":"'
_SALT_BYTES = 16
_MARK_BYTE = ord(MARK)  # far quicker to look for than a text of one byte


def sealed(body: bytes, head: bytes) -> tuple[bytes, bytes]:
    """The line and its hash. `body` is a JSON object without its closing brace."""
    if texts := count_texts(body):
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
        parts[1::2] = map(_digest, parts[1::2], salts)
        body = MARK.join(parts)
    seal = sha256(head)
    seal.update(body)
    return hexlify(seal.digest())


def _digest(text: bytes, salt: bytes) -> bytes:
    return salt[1:] if salt[:1] == ERASED_SALT else hexlify(sha256(salt + b" " + text).digest())


def count_texts(line: bytes) -> int:
    return line.count(MARK) // 2


def _apart(line: bytes) -> tuple[list[bytes], list[bytes]]:
    """Its parts, of which every second is a text, and its salts."""
    body, _, listed = line[:-SEAL_LENGTH].rpartition(_SALTS)
    return body.split(MARK), listed[:-1].split(b" ")


def gaps_in(line: bytes) -> Iterator[tuple[int, bytes]]:
    """The place of each among the line's texts, and what stands in it."""
    parts, salts = _apart(line)
    return ((at, parts[2 * at + 1]) for at, salt in enumerate(salts) if salt[:1] == ERASED_SALT)


def with_gaps(line: bytes, gaps: Mapping[int, bytes]) -> bytes:
    parts, salts = _apart(line)
    for at, instead in gaps.items():
        salts[at], parts[2 * at + 1] = ERASED_SALT + _digest(parts[2 * at + 1], salts[at]), instead
    return MARK.join(parts) + _SALTS + b" ".join(salts) + b'"' + line[-SEAL_LENGTH:]
