version: 2
models:
  - name: int_settings
    description: One row. Every setting in force, and what follows from them, as JSON.
    data_tests: [grain]
