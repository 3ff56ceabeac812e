"""What Spark needs of this machine and of the settings, checked before anything starts."""

import os
import re
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

from nextbuy.errors import Refusal

OLDEST_JAVA = 17


def require_spark() -> None:
    if not find_spec("pyspark") or not find_spec("dbt.adapters.spark"):
        raise Refusal("Spark needs the `spark` extra. Install it with: pip install 'nextbuy[spark]'")
    advice = f"Install Java {OLDEST_JAVA} or later (on Debian: apt-get install default-jre-headless), or set JAVA_HOME."
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=Path(home, "bin") if home else None)
    if not java:
        raise Refusal(f"Spark needs Java, and there is none {f'in JAVA_HOME, {home}' if home else 'here'}. {advice}")
    banner = subprocess.run([java, "-version"], capture_output=True, text=True, check=False).stderr
    version = re.search(r'version "(?:1\.)?(\d+)', banner)
    if not version or int(version[1]) < OLDEST_JAVA:
        raise Refusal(f"Spark cannot use {java}, which {f'is Java {version[1]}' if version else 'fails'}. {advice}")


def storage_folder(given: str | None, master: str | None, default: Path) -> Path:
    """Where the tables go. DuckDB writes the parsed log there and reads the results, so it must be a mounted folder."""
    if not given and not is_local(master):
        raise Refusal(
            "A Spark cluster needs a folder that this machine and every executor see under the same path. "
            "Name it with --set spark_storage=FOLDER."
        )
    folder = Path(str(given)).expanduser().resolve() if given else default.resolve()
    if ":/" in str(given):
        raise Refusal("spark_storage must be a folder, not a URL. Mount the store on this machine and every executor.")
    if re.search(r"[][{}*?\\]", str(folder)):
        raise Refusal(f"Spark would read {folder} as a pattern. Choose a plainer path with --set spark_storage=FOLDER.")
    return folder


def is_local(master: str | None) -> bool:
    return not master or str(master).partition("[")[0] == "local"
