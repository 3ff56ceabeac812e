"""The one learner: LightGBM over a feature table, for every task and engine.

In a feature table, `fold_id`, `role` and the columns that end in `_key` or `_id` identify a row. `label` (or
`label_<target>`) is the answer, and `draw` a stable number in [0, 1) to sample by. Columns that start with `prior`
are terms of a logit to boost from, or of a logarithm where the target is an amount. `prior_<target>` and
`prior_<target>_*` serve that target alone. Every other column is a feature, and is categorical if it is text.
"""

import os

# LightGBM's idle threads would otherwise spin, on the cores that DuckDB needs meanwhile. OpenMP reads this as it loads.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")
