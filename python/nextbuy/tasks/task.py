"""What Python knows of a task. All else about it is in its dbt models."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from nextbuy.tasks.layout import Layout
from nextbuy.tasks.panels import Panel


@dataclass(frozen=True)
class Task:
    """Its simulator is the module of its name in `nextbuy.simulate`."""

    name: str
    question: str
    # The folder of models that reads its files: `log`, which tasks share, or else its own.
    source: str
    # The kinds of file that it reads. A file takes the first that fits.
    layouts: tuple[Layout, ...]
    # The views that its staging reads, as keys of `inputs.COLUMNS`.
    inputs: tuple[str, ...]
    # A submission or a truth file, and the view that it becomes.
    answer_layout: Layout
    answer_columns: Mapping[str, str]
    # What names one prediction.
    id_columns: tuple[str, ...]
    # The report's section on the data.
    panels: tuple[Panel, ...]
    # For a task without customers' lists: the shares in its scoreboard that the report opens with, and their words.
    measures: Mapping[str, str] = field(default_factory=dict)
    # What messages call its main file.
    main_file: str = "event log"
    # What a row means in a log without behaviours.
    usual_kind: str = "buy"
    needs_users: bool = True
    # If not, a log may have no item column, and rows without an item all get the key `layouts.NO_ITEM`.
    needs_items: bool = True
    # Whether --feature takes columns of the item file alone.
    only_item_features: bool = False
    # The setting that makes it fit word vectors.
    word2vec_setting: str = ""
