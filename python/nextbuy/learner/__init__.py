"""The one learner: LightGBM over a feature table, for every task and engine.

In a feature table, `fold_id`, `role` and the columns that end in `_key` or `_id` identify a row. `label` (or
`label_<target>`) is the answer, and `draw` a stable number in [0, 1) to sample by. Columns that start with `prior`
are terms of a logit to boost from. Every other column is a feature, and is categorical if it is text.
"""
