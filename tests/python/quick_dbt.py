"""The tests call dbt some hundred times in one process. These caches spare it what it would work out anew each time."""

import functools

import jinja2
import parsedatetime
from dbt_common.tests import enable_test_caching


def install():
    enable_test_caching()
    # agate builds these tables of date words for the result of every statement.
    parsedatetime.Constants = functools.cache(parsedatetime.Constants)
    compile_anew, compiled = jinja2.Environment.compile, {}

    def compile_once(environment, source, *arguments, **named):
        if arguments or named or not isinstance(source, str) or not type(environment).__module__.startswith("dbt"):
            return compile_anew(environment, source, *arguments, **named)
        if (key := (type(environment), source)) not in compiled:
            compiled[key] = compile_anew(environment, source)
        return compiled[key]

    jinja2.Environment.compile = compile_once
