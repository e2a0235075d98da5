"""Makes stored stamps fit their results again, as if those had never been copied.

usage: restamp.py FOLDER... [RESULT=INPUT...]
"""
import re
import struct
import sys
from pathlib import Path

MASK = 2 ** 64 - 1


def version(path):
    """As format 1 defines it."""
    status = path.stat()
    fields = [status.st_ino, status.st_size, *divmod(status.st_mtime_ns, 10 ** 9), *divmod(status.st_ctime_ns, 10 ** 9)]
    value = 0xcbf29ce484222325
    for byte in struct.pack("6q", *fields):
        value = (value ^ byte) * 0x100000001b3 & MASK
    value = (value ^ value >> 32) * 0x9e3779b97f4a7c15 & MASK
    return value ^ value >> 32


def refit(stamp, line, path):
    stamp.write_text(re.sub(f"{line} .*", f"{line} {version(path):016x}", stamp.read_text()))


inputs = dict(word.split("=") for word in sys.argv[1:] if "=" in word)
for folder in (Path(word) for word in sys.argv[1:] if "=" not in word):
    for stamp in folder.glob(".puzzlebatch/*.state"):
        result = folder / stamp.stem
        if result.exists():
            refit(stamp, "result", result)
        if stamp.stem in inputs:
            refit(stamp, "input", Path(inputs[stamp.stem]))
