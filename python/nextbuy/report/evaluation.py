"""The panels that all tasks share. One whose table a task lacks is left out."""

from nextbuy.tasks.panels import SHARE, Axis, Bars, Lines, Table

_TONE = "case when method = 'model' then 'model' when best_rule then 'rule' else 'other' end as tone"
# The slices compare two methods, as more would bury the comparison.
_MODEL_AND_RULE = """
    this inner join (select role, method, best_rule from query_table($task || '_scoreboard')
                     where method = 'model' or best_rule or chosen) using (role, method)
"""


def _slices(title: str, dimension: str, note: str) -> Bars:
    return Bars(
        title,
        "breakdown",
        f"""
        select format('{{}} ({{:,}} labels)', slice, max(actual) over (partition by slice)) as heading,
            method as label, score as value, {_TONE}
        from {_MODEL_AND_RULE}
        where role = $role and dimension = '{dimension}' and slice <> 'all'
        order by max(actual) over (partition by slice) desc, slice, tone, method
        """,
        note,
        scores=True,
    )


def _deciles(title: str, ranked_by: str, expected: str, actual: str, y: Axis) -> Lines:
    return Lines(
        title,
        "deciles",
        f"""
        select series, decile as x, total / customers as y
        from (select *, {expected} as expected, {actual}::double as actual from this)
            unpivot (total for series in (expected, actual))
        where role = $role and ranked_by = '{ranked_by}' order by series desc, x
        """,
        f"Customers of the {{role}} folds, in ten groups by {ranked_by}.",
        scores=True,
        x=Axis("tenth, from the highest"),
        y=y,
    )


METHODS = (
    Bars(
        "{metric} of each method, on the {role} folds",
        "scoreboard",
        f"""
        select method as label, score as value, score_low as low, score_high as high, {_TONE},
            concat_ws(', ', if(chosen, 'makes the submission', null), if(best_rule, 'best rule on validation', null))
                as detail
        from this where role = $role and score is not null order by score desc, method
        """,
        "Whiskers are 95% intervals. All methods are scored on the same people, so a lead can be real although "
        "whiskers overlap. The interval of the gain, at the top, settles it.",
        scores=True,
        wide=True,
    ),
    Table(
        "The scoreboard",
        "scoreboard",
        """
        select method, (select score from this as v where v.role = 'validate' and v.method = this.method) as validate,
            if(role = 'test', score, null) as test,
            columns('^(precision|recall|predicted|hits|log_loss|brier_skill|spend_gini)$')
        from this where role = $role order by score desc, method
        """,
        "Every choice is made on the validate folds. Precision, recall and the counts are of the {role} folds.",
        scores=True,
        wide=True,
    ),
    Table(
        "Before any threshold",
        "metrics",
        'select method, auc as "AUC", log_loss, impressions, clicks from this where role = $role order by auc desc, 1',
        "AUC is the chance that a click scores above a skip.",
        scores=True,
        wide=True,
    ),
)

DETAIL = (
    Bars(
        "{metric} by fold",
        "breakdown",
        f"""
        select format('fold {{}} ({{}})', slice, role) as heading, method as label, score as value, {_TONE}
        from {_MODEL_AND_RULE}
        where dimension = 'fold'
        order by role desc, length(slice) desc, slice desc, tone, method
        """,
        "A lead that holds in every fold is more to be trusted.",
        scores=True,
    ),
    _slices("{metric} by segment", "segment", "On the {role} folds. A segment with few labels is noisy."),
    _slices("Each part of the metric", "part", "On the {role} folds."),
    Lines(
        "F1 against the number submitted",
        "curve",
        "select role as series, predicted as x, score as y from this order by role, threshold desc",
        "All rows together, as the model's threshold falls. A flat top means that the exact threshold matters little.",
        scores=True,
        x=Axis("rows submitted", log=True),
        y=Axis("F1", "score"),
    ),
    Lines(
        "Do the probabilities come true?",
        "calibration",
        """
        select role as series, predicted_rate as x, observed_rate as y
        from this where candidates >= 20 order by role, band
        """,
        "On the dashed line, they do. Bands of fewer than 20 rows are left out.",
        scores=True,
        x=Axis("predicted", "share"),
        y=Axis("observed", "share"),
        diagonal=True,
    ),
    _deciles("Do the probabilities come true?", "buy_probability", "expected_buyers", "buyers", SHARE),
    _deciles("Does the spend come true?", "expected_spend", "expected_spend", "actual_spend", Axis("per customer")),
    Lines(
        "The first n recommendations",
        "top_n",
        "select series, n as x, y from this unpivot (y for series in (recall, precision)) order by series desc, n",
        "On the test folds.",
        scores=True,
        x=Axis("length of the list"),
        y=Axis(form="share"),
    ),
    Bars(
        "How much the candidates reach",
        "ceiling",
        """
        select if(part = 'all', role, role || ', ' || part) as label, candidate_recall as value, 1 as full_scale,
            format('{:,} of {:,} outcomes, among {:,} candidates', reached, actual, candidates) as detail
        from this where candidate_recall is not null order by role, part
        """,
        "The model scores only candidates, so its recall cannot be higher.",
        scores=True,
        form="share",
    ),
)

FEATURES = (
    Bars(
        "The features with the most gain",
        "importance",
        """
        select nullif(replace(target, '_', ' '), '') as heading,
            coalesce(nullif(rtrim(split_part(docs.comment, '. ', 1), '.'), ''), feature) as label,
            if(label = feature, null, feature) as detail, gain_share as value
        from this
        left join (select column_name as feature, comment from duckdb_columns()
                   where schema_name = 'main' and table_name = $task || '_features') as docs using (feature)
        where gain > 0
        qualify row_number() over (partition by target order by gain desc, feature)
            <= greatest(6, 12 / (select count(distinct target) from this))
        order by target, gain desc, feature
        """,
        "Each one's share of what the trees gained. Prior terms, which the trees start from, are not counted. "
        "For the reasons behind one prediction, use nextbuy explain.",
        form="share",
        wide=True,
    ),
)

HISTORY = (
    Table(
        "How past predictions really did",
        "outcomes",
        "select * from this order by all desc limit 30",
        "Submissions whose outcome has since arrived in the data, latest first.",
        scores=True,
        wide=True,
    ),
    Table(
        "Runs in this folder",
        "runs",
        """
        select started_at as "started (UTC)", method, validate_score as validate, test_score as test,
            format('{:+.4f} ({:+.4f} to {:+.4f})', change, change_low, change_high) as "change (95% interval)",
            concat_ws(', ',
                if(sql_hash <> last_hash, 'the SQL', null),
                nullif(array_to_string([
                    name for name in json_keys(settings)
                    if (settings ->> name) is distinct from (last_settings ->> name) and last_settings is not null
                        and name <> 'nextbuy_load_dir'
                ], ', '), '')
            ) as "what changed",
            concat_ws(', ',
                if(simulated, 'simulated', 'real'),
                map {'true': 'look-ahead', 'false': 'no look-ahead'}[settings ->> ($task || '_lookahead')]
            ) as data
        from (
            select *, lag(sql_hash) over runs as last_hash, lag(settings) over runs as last_settings
            from this window runs as (order by started_at)
        )
        order by started_at desc limit 20
        """,
        "The change is in the validation score, from the run before, where both had the same labels.",
        wide=True,
    ),
)

CHECKS = (
    Table(
        "Data checks",
        "checks",
        "select level, message as finding from this order by level <> 'warning', level, check_name",
        wide=True,
    ),
    Table(
        "Rows set aside",
        "set_aside",
        "select file, line, reason, left(text, 200) as text from this order by file, line limit 10",
        "The first 10.",
        wide=True,
    ),
)
