"""Writes files of gzip members by zlib, each beside the bytes that it holds: NAME.gz and NAME.plain.

The folder cut has a member that a read of 64 KiB ends in, at each of its bytes in turn. The folder
spoilt has one with each byte changed in turn; a file that zlib refuses has no NAME.plain.
"""
import gzip
import pathlib
import struct
import zlib

READ_SIZE = 2 + (64 << 10)


def member(data, level):
    header = b"\x1f\x8b\x08\x1e" + bytes(6) + b"\x06\x00AB\x02\x00xy" + b"a.csv\0" + b"a comment\0"
    header += struct.pack("<H", zlib.crc32(header) & 0xFFFF)
    packer = zlib.compressobj(level, wbits=-15)
    return header + packer.compress(data) + packer.flush() + struct.pack("<II", zlib.crc32(data), len(data))


def write(name, packed):
    path = pathlib.Path(name)
    path.parent.mkdir(exist_ok=True)
    path.with_suffix(".gz").write_bytes(packed)
    try:
        plain = zlib.decompress(packed, wbits=31) if "spoilt" in name else gzip.decompress(packed)
    except zlib.error:
        return
    path.with_suffix(".plain").write_bytes(plain)


rows = b"".join(b"%d,\n" % (n * n % 97 + 1) for n in range(60))
middle = member(rows, 9)
for offset in range(len(middle) + 2):
    size = READ_SIZE - offset - len(member(b"", 0))
    filler = b"players,note\n" + b"5,abcdefg\n" * 6000 + b"7,"
    write(f"cut/{offset}", member(filler.ljust(size - 1, b"x") + b"\n", 0) + middle + member(b"9,\n", 1))

whole = member(b"players,note\n" + rows, 9)
for offset in range(2, len(whole)):
    write(f"spoilt/{offset}", whole[:offset] + bytes([whole[offset] ^ 1 << offset % 8]) + whole[offset + 1:])
