"""dbt takes every flag from the environment too. Those that a user keeps for their own projects must not reach ours."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

# dbt sets these prefixes aside for a project's own `env_var` calls.
KEPT = ("DBT_ENV_SECRET_", "DBT_ENV_CUSTOM_ENV_")
# dbt loads the nearest .env file, when it is imported and on every call.
NO_DOTENV = "PYTHON_DOTENV_DISABLED"


@contextmanager
def without_dbt_variables() -> Iterator[None]:
    names = [name for name in os.environ if name.startswith(("DBT_", NO_DOTENV)) and not name.startswith(KEPT)]
    hidden = {name: os.environ.pop(name) for name in names}
    os.environ[NO_DOTENV] = "1"
    try:
        yield
    finally:
        del os.environ[NO_DOTENV]
        os.environ.update(hidden)
