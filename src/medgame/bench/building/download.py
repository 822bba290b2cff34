"""Fetching PMC-Patients."""

from pathlib import Path

from huggingface_hub import hf_hub_download

from medgame.bench.stored import BenchError

DATA_SET = "zhengyun21/PMC-Patients"
FILE = "PMC-Patients-V2.json"


def download() -> Path:
    """Return the file in Hugging Face's cache, which keeps it for the next time."""
    try:
        return Path(hf_hub_download(DATA_SET, FILE, repo_type="dataset"))
    except Exception as error:  # The library passes on its transport's errors as they are.
        raise BenchError(
            f"Cannot download {FILE} of {DATA_SET} from Hugging Face. Try again, or fetch it yourself and "
            f"give it as FILE.\n  Detail: {' '.join(str(error).split())[:300]}"
        ) from error
