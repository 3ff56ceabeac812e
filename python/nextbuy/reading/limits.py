"""Sizes past which input is refused. Each is well above what the public data sets have."""

LINE_BYTES = 2_000_000
JSON_LINE_BYTES = 16_000_000
COLUMNS = 2_000
FILES = 20_000
UNPACKED_BYTES = 200 * 10**9
# Logs pack to between a third and a twentieth. The ratio is held only against files above PACKED_FREELY_BYTES.
PACKING_RATIO = 200
PACKED_FREELY_BYTES = 10**8
ZIP_DEPTH = 3
BEHAVIORS = 1_000
SET_ASIDE_ROWS = 1_000_000
# DuckDB keeps these in memory, one for each cell that a line lacks.
MISSING_CELLS = 2_000_000
