"""Runs word2vec.py through uv, which fetches the Python and the gensim that it asks for."""

import os
import subprocess
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from uv import find_uv_bin

from nextbuy.errors import Refusal

DIMENSIONS = 16
PYTHON = "3.13"


def require_word2vec() -> None:
    """Set the script up, so that a run which cannot stops before it has done any work."""
    done = _run(1, [])
    if done.returncode:
        raise Refusal(
            f"--lookahead needs gensim on Python {PYTHON}, and uv could not set that up. Its first use downloads "
            f"gensim and, if this machine has none, that Python. Put python{PYTHON} on the PATH, name your package "
            f"mirror in UV_DEFAULT_INDEX, or leave out --lookahead. uv said: {' '.join(done.stderr.split())[-600:]}"
        )


def fit_vectors(corpora: Iterable[tuple[np.ndarray, np.ndarray]], workers: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """From each corpus's words and the starts of its sentences, to its frequent words and their vectors."""
    with TemporaryDirectory() as folder:
        files = []
        for number, (words, starts) in enumerate(corpora):
            files.append(Path(folder, f"{number}.npz"))
            np.savez(files[-1], words=words, starts=starts, dimensions=DIMENSIONS)
        if (done := _run(workers, files)).returncode:
            raise Refusal(f"Word2Vec failed with exit code {done.returncode}. {done.stderr.strip()[-600:]}")
        fitted = []
        for file in files:
            with np.load(file) as result:
                fitted.append((result["words"], result["vectors"]))
        return fitted


def _run(workers: int, files: list[Path]) -> subprocess.CompletedProcess[str]:
    environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "PYTHONHOME")}
    # uv gives up at pyenv's shim for a Python that is installed but not selected, so the real one goes before it.
    pyenv = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser()
    environment["PATH"] = os.pathsep.join([*map(str, pyenv.glob(f"versions/{PYTHON}.*/bin")), *os.get_exec_path()])
    script = Path(__file__).with_name("word2vec.py")
    command = [find_uv_bin(), "run", "--quiet", "--python", PYTHON, "--script", *map(str, [script, workers, *files])]
    return subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace", check=False)
