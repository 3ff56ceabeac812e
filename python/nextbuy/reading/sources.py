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
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import IO, cast
from urllib.parse import unquote

from python_calamine import CalamineError

from nextbuy.errors import Refusal
from nextbuy.reading import limits
from nextbuy.reading.workbooks import write_sheets

EXTENSIONS = "csv|tsv|txt|tab|psv|dat|jsonl?|ndjson|parquet|pq|xlsx|xlsm"
DATA_NAME = re.compile(rf"(\.({EXTENSIONS}|gz)|^part[-_][^.]*|^\d{{6}}_\d+)$", re.IGNORECASE)
_PARTITION = re.compile(r"\w[\w ]*=.*")
GZIP, ZIP = b"\x1f\x8b", b"PK\x03\x04"


@dataclass(frozen=True)
class Source:
    """A file, a member of a zip, or a sheet of a workbook."""

    # As messages show it: the path below what the user named.
    name: str
    # The file on disk that the user has, and that changes when this source does.
    origin: Path
    path: Path
    scratch: Path
    # Of the file's text, if it is text.
    encoding: str = "utf-8"
    member: zipfile.ZipInfo | None = None
    # UTF-8 text that is read in its place.
    copy: Path | None = None

    @property
    def file_name(self) -> str:
        return PurePosixPath(self.name).name

    @property
    def size(self) -> int:
        return self.member.file_size if self.member else self.on_disk().stat().st_size

    def partitions(self, above: bool) -> dict[str, str]:
        """What folders such as `date=2025-01-06` say. With `above`, also those that hold what the user named."""
        around = takewhile(_PARTITION.fullmatch, reversed(self.origin.parent.parts)) if above else ()
        folders = filter(_PARTITION.fullmatch, [*around, *PurePosixPath(self.name).parent.parts])
        found = {
            name: unquote(value).replace("__HIVE_DEFAULT_PARTITION__", "")
            for name, _, value in (folder.partition("=") for folder in folders)
        }
        if found.keys() >= {"year", "month", "day"}:
            found.setdefault("date", "-".join(found.pop(part) for part in ("year", "month", "day")))
        return found

    @contextmanager
    def open(self, *, unzip: bool = False) -> Iterator[IO[bytes]]:
        """The bytes as stored, or with `unzip` what is inside a gzip."""
        try:
            with ExitStack() as stack:
                if self.member:
                    archive = stack.enter_context(zipfile.ZipFile(self.path))
                    file = stack.enter_context(archive.open(self.member))
                else:
                    file = stack.enter_context(self.on_disk().open("rb"))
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
            return self.copy or self.path
        target = self.scratch_file("unpacked")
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

    def read_from(self, copy: Path) -> Source:
        return replace(self, copy=copy, member=None, encoding="utf-8")

    def scratch_file(self, kind: str) -> Path:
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
        found = iter([source])
        if source.starts_with(ZIP):
            found = _sheets(source) if _is_workbook(source) else _members(source, 1)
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
    elif source.file_name.lower().endswith((".xlsx", ".xlsm")):
        yield from _sheets(source)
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


def _sheets(source: Source) -> Iterator[Source]:
    """A workbook that cannot be read stays as it is, and is refused with its head unless it is unrelated."""
    try:
        with zipfile.ZipFile(source.on_disk()) as archive:
            _refuse_unpacked_size(source, archive.infolist())
        sheets = write_sheets(source.on_disk(), lambda sheet: source.scratch_file(f"sheet {sheet}"))
    except CalamineError, zipfile.BadZipFile:
        yield source
        return
    for sheet in sheets:
        name = f"{source.name}/{sheet}" if len(sheets) > 1 else source.name
        yield replace(source.read_from(source.scratch_file(f"sheet {sheet}")), name=name)


def _refuse_unpacked_size(source: Source, members: list[zipfile.ZipInfo]) -> None:
    size = sum(member.file_size for member in members)
    if size > min(limits.UNPACKED_BYTES, max(limits.PACKED_FREELY_BYTES, limits.PACKING_RATIO * source.size)):
        raise Refusal(
            f"{source.name} unpacks to {size / 1e9:,.1f} GB, past the limit of {limits.UNPACKED_BYTES // 10**9} GB or "
            f"{limits.PACKING_RATIO} times the zip's own size. If this is right, unzip it and give the folder."
        )


def _members(source: Source, depth: int) -> Iterator[Source]:
    if depth > limits.ZIP_DEPTH:
        raise Refusal(f"{source.name} is a zip inside {limits.ZIP_DEPTH} others, which is past the limit. Unzip it.")
    members = _listing(source)
    _refuse_unpacked_size(source, members)
    for member in members:
        if member.is_dir() or any(_is_hidden(part) for part in PurePosixPath(member.filename).parts if part != ".."):
            continue
        if member.flag_bits & 1:
            raise Refusal(f"{source.name} is locked with a password. Unzip it and give the folder.")
        inner = replace(source, name=f"{source.name}/{member.filename}", path=source.on_disk(), member=member)
        yield from _data_in(inner, depth + 1)
