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
        # A checkpoint would otherwise write each new table a second time, to even out its row groups.
        max_vacuum_tasks: 0
    # Needs the `spark` extra. The settings nextbuy_spark_* say where it runs: see docs/spark.md.
    spark:
      type: spark
      method: session
      host: unused
      schema: main
      threads: 1
    # For SQLFluff, which would otherwise lock the warehouse.
    memory:
      type: duckdb
      path: ":memory:"
