"""The time and memory of `medgame bench build` at its default size, on a file as large as PMC-Patients V2.

    python benchmarks/bench_build.py PMC_PATIENTS_CSV

The file's rows are repeated, under new ids and each with a sentence of its own, until there are 250,000.
It needs 2 GB of temporary space.
"""

import csv
import json
import resource
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

PATIENTS = 250_000


def write_large(source: Path, large: Path) -> None:
    with source.open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream))
    with large.open("w", encoding="utf-8") as stream:
        for number, row in enumerate(islice(cycle(rows), PATIENTS)):
            text = f"{row['patient']} This is record {number}."
            record = {"patient_uid": f"{1_000_000 + number}-1", "title": row["title"], "patient": text}
            stream.write(("," if number else "[") + json.dumps(record, indent=4))
        stream.write("]")


def main(source: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder) / "large.json"
        write_large(Path(source), large)
        started = time.monotonic()
        subprocess.run([sys.executable, "-m", "medgame", "bench", "build", large, "-o", folder], check=True)
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        figures = {
            "file_mb": large.stat().st_size / 1e6,
            "seconds": time.monotonic() - started,
            "cpu_seconds": used.ru_utime + used.ru_stime,
            "peak_mb": used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3),
        }
    print(json.dumps({name: round(value) for name, value in figures.items()}))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
