"""The Spark engine. Only `requirements` can be imported without the `spark` extra."""
