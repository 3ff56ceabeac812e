"""When dbt gets its last parse back."""

import shutil

import pytest

from nextbuy.runner.folder import Folder
from nextbuy.runner.parse_cache import PARSED, reusing_parse

FILES = ("dbt_project.yml", "profiles.yml", "macros/a.sql", "models/a.sql", "models/a.yml", "models/b.py")


def parse(folder, result, edited=None, is_daily=False):
    """What dbt finds, in a new scratch folder."""
    shutil.rmtree(folder.scratch, ignore_errors=True)
    for name in FILES:
        (folder.scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (folder.scratch / name).write_text("edited" if name == edited else "")
    parsed = folder.scratch / PARSED
    with reusing_parse(folder, is_daily):
        found = parsed.read_text() if parsed.exists() else None
        parsed.write_text(result)
    return found


@pytest.mark.parametrize("edited", [None, *FILES])
def test_only_an_edited_sql_model_is_left_to_dbt(tmp_path, edited):
    folder = Folder(tmp_path)
    assert parse(folder, "first") is None
    assert parse(folder, "second", edited) == ("first" if edited in (None, "models/a.sql") else None)
    assert [file.read_text() for file in (folder.private / "parsed").iterdir()] == ["second"]


def test_a_fit_and_a_prediction_do_not_displace_each_other(tmp_path):
    folder = Folder(tmp_path)
    parse(folder, "fit")
    assert parse(folder, "daily", is_daily=True) is None
    assert (parse(folder, "fit"), parse(folder, "daily", is_daily=True)) == ("fit", "daily")
