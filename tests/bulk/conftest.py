import csv
import io

import pytest


@pytest.fixture
def bulk(cli, tmp_path):
    """Runs a job on some content, and gives (status, rows, errors)."""

    def run(job, content, *flags, name="in.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        status, output, errors = cli("bulk", job, tmp_path / name, "--output-format", "csv", *flags)
        return status, list(csv.DictReader(io.StringIO(output, newline=""))), errors

    return run
