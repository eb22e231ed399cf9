"""The publishers' open files, and fetching them."""

import os
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import requests
from rich.markup import escape

from ingest.parsing import Parsed, parse_paths
from mircore.download import fetch, open_session, progress_bars
from mircore.errors import InputError
from mircore.home import private_folder
from mircore.notes import note

_FRESH_FOR = timedelta(days=30)
_ATTEMPTS = 3  # the session retries a failed connection; these are for a transfer that breaks off
# Under download/CURRENT/, miRBase wraps each file in a web page.
_MIRBASE_22 = "https://mirbase.org/download_version_files/22"
_MONDO_MAPPINGS = "https://purl.obolibrary.org/obo/mondo/mappings"
_DO = "https://raw.githubusercontent.com/DiseaseOntology/HumanDiseaseOntology/main/src/ontology"


@dataclass(frozen=True)
class Publication:
    url: str
    release: str | None = None  # where the address fixes it
    without_it: str = ""  # what the user loses, where the file's name does not say

    @property
    def file(self) -> str:
        return self.url.rsplit("/", 1)[1]


PUBLICATIONS = [
    Publication("https://awi.cuhk.edu.cn/miRTarBase/downloads/files/10.0/hsa_MTI.csv", "10.0"),
    Publication("http://www.cuilab.cn/static/hmdd3/data/alldata_v4.txt", "4"),
    Publication("https://www.biosino.org/dbDEMC/download/MiRExpAll", "3"),
    Publication("https://mirbase.org/download/hsa.gff3"),
    Publication("https://mirbase.org/download/miRNA.dat"),
    Publication(
        f"{_MIRBASE_22}/aliases.txt",
        "22",
        "an old name such as hsa-miR-21 stands for its hairpin (both arms) in a list or a disease table; "
        "in a target table it is skipped and reported, like hsa-miR-21* and withdrawn miRNAs anywhere",
    ),
    Publication(f"{_MIRBASE_22}/miFam.dat", "22", "the only families are those that names show, such as hsa-mir-29"),
    Publication("https://storage.googleapis.com/public-download-files/hgnc/tsv/tsv/hgnc_complete_set.txt"),
    Publication("https://downloads.thebiogrid.org/Download/BioGRID/Latest-Release/BIOGRID-MV-Physical-LATEST.tab3.zip"),
    Publication("https://stringdb-downloads.org/download/protein.links.v12.0/9606.protein.links.v12.0.txt.gz", "12.0"),
    Publication(
        "https://stringdb-downloads.org/download/protein.info.v12.0/9606.protein.info.v12.0.txt.gz",
        "12.0",
        "STRING's links name no genes, and give no edges",
    ),
    Publication("https://purl.obolibrary.org/obo/hp/hpoa/genes_to_disease.txt"),
    Publication("https://download.jensenlab.org/human_disease_knowledge_filtered.tsv"),
    Publication("https://download.jensenlab.org/human_disease_experiments_filtered.tsv"),
    Publication(f"{_DO}/doid.obo"),
    Publication("https://purl.obolibrary.org/obo/mondo.obo"),
    Publication(f"{_MONDO_MAPPINGS}/mondo_hasdbxref_icd9.sssom.tsv"),
    Publication("https://ctdbase.org/reports/CTD_diseases.tsv.gz"),
]


def download_all(home: Path) -> list[Parsed]:
    """Every publication that can be had. One that cannot costs only itself."""
    folder = private_folder(home, "downloads")
    parsed, failures = [], []
    with open_session() as session:
        for publication in PUBLICATIONS:
            try:
                parsed.append(_obtain(session, publication, folder / publication.file))
            except InputError as error:
                failures.append(publication.file)
                note(
                    f"Left out: {error}\n  Fetch {publication.url}\n  by hand, save it as "
                    f"{folder / publication.file} and run this again."
                    + (f"\n  Without it, {publication.without_it}." if publication.without_it else "")
                )
    if not parsed:
        raise InputError("No publisher's file could be downloaded, so the graph is as it was. Check the connection.")
    for each in parsed:
        if each.source.details["terms"]:
            note(f"{each.source.name}: {each.source.details['terms']}.")
    if failures:
        note(f"{len(failures)} of {len(PUBLICATIONS)} files are left out: {', '.join(failures)}.")
    return parsed


def _obtain(session: requests.Session, publication: Publication, path: Path) -> Parsed:
    fetched = datetime.fromtimestamp(path.stat().st_mtime, UTC) if path.exists() else None
    parsed = None
    if fetched and datetime.now(UTC) - fetched <= _FRESH_FOR:
        try:
            parsed = _parse(path)
        except InputError as error:
            note(f"The saved copy cannot be used: {error}")
            fetched = None
    if parsed is None:
        try:
            parsed, fetched = _download(session, publication, path), datetime.now(UTC)
        except InputError as error:
            if fetched is None:
                raise
            note(f"{error} Using the copy of {fetched:%Y-%m-%d}.")
            parsed = _parse(path)
    details = parsed.source.details
    details |= {
        "url": publication.url,
        "release": details["release"] or publication.release or f"as of {fetched:%Y-%m-%d}",
    }
    return parsed


def _download(session: requests.Session, publication: Publication, path: Path) -> Parsed:
    mirror = os.environ.get("MIRGRAPH_DOWNLOAD_URL", "").rstrip("/")
    url = f"{mirror}/{publication.file}" if mirror else publication.url
    # Parsed under its own name before it takes the cached copy's place, which an error page must not.
    with TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
        fresh = Path(scratch, path.name)
        for attempt in range(1, _ATTEMPTS + 1):
            try:
                with progress_bars() as bars:
                    task = bars.add_task(escape(path.name), total=None)
                    for received, expected in fetch(session, url, fresh):
                        bars.update(task, completed=received, total=expected)
                break
            except requests.RequestException as error:
                if attempt == _ATTEMPTS or not isinstance(error, requests.exceptions.ChunkedEncodingError):
                    raise InputError(f"{path.name} could not be downloaded ({_cause(error)}).") from error
        parsed = _parse(fresh)
        fresh.replace(path)
    return parsed


def _cause(error: requests.RequestException) -> str:
    if error.response is not None:
        return f"HTTP {error.response.status_code}"
    causes = {
        requests.exceptions.SSLError: "no secure connection: the site's certificate may be invalid",
        requests.exceptions.RetryError: "the site keeps answering with an error",
        requests.exceptions.ChunkedEncodingError: "the transfer keeps breaking off",
    }
    return causes.get(type(error), "the site does not answer")


def _parse(path: Path) -> Parsed:
    parsed = parse_paths([path])
    if len(parsed) > 1 or parsed[0].source.details["folder"]:
        raise InputError(f"{path.name} does not have its publisher's layout.")
    return parsed[0]
