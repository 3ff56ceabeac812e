nextbuy:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: warehouse.duckdb
      # DuckDB spreads each query over all cores; a second model at a time would only halve its memory.
      threads: 1
      config_options:
        storage_compatibility_version: v1.5.0
        autoinstall_known_extensions: false
    # For SQLFluff, which would otherwise lock the warehouse.
    memory:
      type: duckdb
      path: ":memory:"
