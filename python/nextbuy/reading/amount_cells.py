"""SQL that reads one cell of money, with its currency sign and its separators."""

from nextbuy.quoting import literal
from nextbuy.reading.cells import Cell, Parsed, code

# Exact sums hold no more.
LARGEST = 1e14
_CURRENCY = (
    r"(?i:[A-Z]{0,3}\p{Sc}|USD|EUR|GBP|JPY|CNY|RMB|CAD|AUD|NZD|CHF|SEK|NOK|DKK|PLN|CZK|HUF|RON|TRY|RUB|UAH|INR|BRL|MXN"
    r"|ARS|CLP|COP|ZAR|SGD|HKD|TWD|KRW|IDR|MYR|THB|VND|PHP|AED|SAR|ILS|(?:kr|Rs|Rp|Fr)\.?|zł|Kč|Ft|lei|TL|RM|元|円|원)"
)
_SPACE = r"[\s\x{a0}\x{202f}]"
# What a cell's digits say of the decimal mark. The first that fits counts.
_FORMS = {
    "point or thousands": r"[1-9]\d{0,2}\.\d{3}",
    "comma or thousands": r"[1-9]\d{0,2},\d{3}",
    "whole": r"\d+|\d{1,3}( \d{3})+",
    "point": r"(\d*|\d{1,3}( \d{3})+)\.\d+|\d{1,3}(,\d{2,3})*,\d{3}(\.\d+)?|\d(\.\d+)?[eE][-+]?\d+",
    "comma": r"(\d*|\d{1,3}( \d{3})+),\d+|\d{1,3}(\.\d{3})+(,\d+)?",
}


def parse_amount(cell: Cell, column: str, is_asked_for: bool) -> Parsed:
    """A mark that may group thousands is read as the decimal mark, until `amounts.settle` has seen the column."""
    plain, odd, sign, bare, digits, form, value = (
        f"{column}_{step}" for step in ("plain", "odd", "sign", "bare", "digits", "form", "value")
    )
    forms = " ".join(
        f"when regexp_full_match({digits}, {literal(shape)}) then '{name}'" for name, shape in _FORMS.items()
    )
    text = cell.text
    is_plain, plain_form = "true", "'point'"
    if cell.type == "VARCHAR":
        is_plain = f"not contains({text}, '.') or {text} like '%._' or {text} like '%.__'"
        plain_form = f"if(contains({text}, '.'), 'point', 'whole')"
    steps = {
        plain: f"case when {is_plain} then try_cast({text} as double) end",
        odd: f"case when not coalesce(isfinite({plain}), false) then {code(text)} end",
        sign: f"nullif(regexp_extract({odd}, {literal(_CURRENCY)}), '')",
        bare: f"replace(regexp_replace({odd}, {literal(f'{_SPACE}*{_CURRENCY}{_SPACE}*')}, ''), '\u2212', '-')",
        digits: rf"regexp_replace(regexp_replace({bare}, '^[-+]|^\((.*)\)$|[,.]-$', '\1'), "
        f"{literal(f"{_SPACE}|['\u2019]")}, ' ', 'g')",
        f"{form}_seen": f"case when isfinite({plain}) then {plain_form} when {odd} is null then null {forms} end",
        value: f"""case when {odd} is null then {plain} when {form}_seen is not null then
            if({bare}[1] in ('-', '('), -1, 1) * try_cast(
                if({form}_seen like 'comma%', translate({digits}, ',. ', '.'), translate({digits}, ', ', '')) as double
            ) end""",
        column: f"case when abs({value}) < {LARGEST} then {value} end",
        form: f"case when {column} is not null then {form}_seen when {odd} is not null or isfinite({plain}) "
        "then 'text' end",
        f"{column}_example": f"case when {form} in ('text', 'comma or thousands') then left({text}, 40) end",
    }
    faults = {f"{form} = 'text'": "is not an amount"} if is_asked_for else {}
    return Parsed(steps, (column, form, sign, f"{column}_example"), faults)
