"""The files under a path, zips included, without reading their rows."""

import gzip
import io
import re
import shutil
import uuid
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO, cast

from nextbuy.errors import Refusal
from nextbuy.reading import limits

EXTENSIONS = "csv|tsv|txt|tab|psv|dat|jsonl?|ndjson|parquet|pq"
DATA_NAME = re.compile(rf"(\.({EXTENSIONS}|gz)|^part[-_][^.]*)$", re.IGNORECASE)
GZIP, ZIP = b"\x1f\x8b", b"PK\x03\x04"


@dataclass(frozen=True)
class Source:
    """A file, or a member of a zip."""

    # As messages show it: the path below what the user named.
    name: str
    # The file on disk that the user has, and that changes when this source does.
    origin: Path
    path: Path
    scratch: Path
    # Of the file's text, if it is text.
    encoding: str = "utf-8"
    member: zipfile.ZipInfo | None = None

    @property
    def file_name(self) -> str:
        return PurePosixPath(self.name).name

    @property
    def size(self) -> int:
        return self.member.file_size if self.member else self.path.stat().st_size

    @contextmanager
    def open(self, *, unzip: bool = False) -> Iterator[IO[bytes]]:
        """The bytes as stored, or with `unzip` what is inside a gzip."""
        try:
            with ExitStack() as stack:
                if self.member:
                    archive = stack.enter_context(zipfile.ZipFile(self.path))
                    file = stack.enter_context(archive.open(self.member))
                else:
                    file = stack.enter_context(self.path.open("rb"))
                if unzip and cast(io.BufferedReader, file).peek(2).startswith(GZIP):
                    file = cast(IO[bytes], stack.enter_context(gzip.open(file)))
                yield file
        except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise damaged(self.name, error) from None
        except NotImplementedError as error:
            raise Refusal(f"{self.name} cannot be unpacked ({error}). Unzip it and give the folder.") from None
        except PermissionError:
            raise Refusal(f"{self.origin} cannot be read: permission denied.") from None

    def starts_with(self, magic: bytes) -> bool:
        with self.open() as file:
            return file.read(len(magic)) == magic

    def on_disk(self) -> Path:
        """A path that DuckDB can read. A member of a zip is unpacked when first asked for."""
        if not self.member:
            return self.path
        target = self._copy("unpacked")
        if not target.exists():
            free = shutil.disk_usage(self.scratch).free
            if self.size > free:
                raise Refusal(
                    f"{self.name} unpacks to {self.size / 1e9:.1f} GB, and the disk of {self.scratch.parent} has "
                    f"{free / 1e9:.1f} GB free. Free some space, or choose another --out."
                )
            with self.open() as packed, target.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked, 1 << 20)
        return target

    def with_unix_line_ends(self) -> Path:
        """DuckDB reads mixed line ends only in its lax mode, which also drops surplus cells without a word."""
        target = self._copy("unix")
        if not target.exists():
            with self.open(unzip=True) as file, target.open("w", encoding="latin-1", newline="") as copy:
                shutil.copyfileobj(io.TextIOWrapper(file, encoding="latin-1"), copy, 1 << 20)
        return target

    def _copy(self, kind: str) -> Path:
        return self.scratch / uuid.uuid5(uuid.NAMESPACE_URL, repr((self.origin, self.name, kind))).hex


def damaged(name: str, error: Exception) -> Refusal:
    return Refusal(f"{name} is damaged or cut short ({str(error).splitlines()[0]}). Download or export it again.")


def find_sources(path: Path, scratch: Path, skip: Collection[Path] = (), encoding: str = "utf-8") -> list[Source]:
    """The file at `path`, or whatever could be data in that folder or zip, in natural order."""
    if not path.exists():
        raise Refusal(f"{path} does not exist.")
    if not path.is_dir() and not path.is_file():
        raise Refusal(f"{path} is a pipe or a device, which cannot be read twice. Save it as a file first.")
    if path.is_file():
        source = Source(path.name, path, path, scratch, encoding)
        found = _members(source, 1) if source.starts_with(ZIP) and not _is_workbook(source) else iter([source])
    else:
        files = _walk(path, {other.resolve() for other in skip} | {path.resolve()})
        found = (s for f in files for s in _data_in(Source(f.relative_to(path).as_posix(), f, f, scratch, encoding), 1))
    sources = []
    for source in found:
        sources.append(source)
        if len(sources) > limits.FILES:
            raise Refusal(f"{path} holds over {limits.FILES:,} data files, which is the limit. Join them into fewer.")
    loose = {(source.file_name, source.size): source for source in sources if not source.member}
    sources = [source for source in sources if not _is_unpacked(source, loose.get((source.file_name, source.size)))]
    return sorted(sources, key=lambda source: re.sub(r"\d+", lambda digits: digits[0].zfill(20), source.name))


def _is_unpacked(source: Source, twin: Source | None) -> bool:
    """Whether this is a member of a zip that the user has unpacked beside it."""
    if not source.member or not twin:
        return False
    checksum = 0
    with twin.open() as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum == source.member.CRC


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX", "_temporary", "_delta_log"))


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if _is_hidden(path.name) or path.resolve() in seen:
            continue
        if path.is_dir():
            seen.add(path.resolve())
            # An earlier run's output holds CSV files that are no input.
            if not (path / "warehouse.duckdb").exists():
                yield from _walk(path, seen)
        elif path.is_file():
            yield path
        elif DATA_NAME.search(path.name) and not path.exists():
            raise Refusal(f"{path} is a link to a file that does not exist.")


def _data_in(source: Source, depth: int) -> Iterator[Source]:
    if source.file_name.lower().endswith(".zip"):
        yield from _members(source, depth) if source.starts_with(ZIP) else [source]
    elif DATA_NAME.search(source.file_name):
        yield source


def _listing(source: Source) -> list[zipfile.ZipInfo]:
    try:
        with zipfile.ZipFile(source.on_disk()) as archive:
            return archive.infolist()
    except zipfile.BadZipFile as error:
        raise damaged(source.name, error) from None


def _is_workbook(source: Source) -> bool:
    return any(member.filename in ("[Content_Types].xml", "mimetype") for member in _listing(source))


def _members(source: Source, depth: int) -> Iterator[Source]:
    if depth > limits.ZIP_DEPTH:
        raise Refusal(f"{source.name} is a zip inside {limits.ZIP_DEPTH} others, which is past the limit. Unzip it.")
    members = _listing(source)
    size = sum(member.file_size for member in members)
    if size > min(limits.UNPACKED_BYTES, max(limits.PACKED_FREELY_BYTES, limits.PACKING_RATIO * source.size)):
        raise Refusal(
            f"{source.name} unpacks to {size / 1e9:,.1f} GB, past the limit of {limits.UNPACKED_BYTES // 10**9} GB or "
            f"{limits.PACKING_RATIO} times the zip's own size. If this is right, unzip it and give the folder."
        )
    for member in members:
        if member.is_dir() or any(_is_hidden(part) for part in PurePosixPath(member.filename).parts if part != ".."):
            continue
        if member.flag_bits & 1:
            raise Refusal(f"{source.name} is locked with a password. Unzip it and give the folder.")
        inner = replace(source, name=f"{source.name}/{member.filename}", path=source.on_disk(), member=member)
        yield from _data_in(inner, depth + 1)
