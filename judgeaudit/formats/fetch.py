"""Downloads the public data that corpora/manifest.json lists into the user's cache."""

import hashlib
import os
from math import ceil
from pathlib import Path

from judgeaudit.errors import InputError, suggest
from judgeaudit.formats.files import text
from judgeaudit.formats.files.output import whole
from judgeaudit.formats.sources import Download, manifest
from judgeaudit.progress import SILENT, Progress

_PATIENCE = 30  # seconds without a byte


def fetch(name: str, *, mirror: str | None = None, progress: Progress = SILENT) -> Path:
    """The path of a named file, downloaded unless a sound copy is already in the cache.

    `mirror`, or else JUDGEAUDIT_MIRROR, is the URL of a folder laid out as the cache is.
    """
    if not (download := manifest().get(name)):
        raise InputError(f"{name}: nothing to fetch by that name. {suggest(name, manifest())}")
    progress.say(f"{name}: {download.about}. Licence: {download.licence}.")
    if download.path.is_file() and (not download.sha256 or download.sha256 == text.checksum(download.path)):
        progress.say(f"{name}: already in the cache.")
        return download.path
    mirror = mirror or os.environ.get("JUDGEAUDIT_MIRROR")
    if mirror and not mirror.startswith(("http://", "https://")):
        raise InputError(f"--mirror {mirror}: give a URL that starts with http:// or https://.")
    _download(download, f"{mirror.rstrip('/')}/{download.file}" if mirror else download.url, progress)
    progress.say(f"{name}: " + ("the checksum matches." if download.sha256 else "it has no known checksum."))
    return download.path


def _download(download: Download, url: str, progress: Progress) -> None:
    from http.client import HTTPException
    from urllib.request import urlopen

    def failure(cause: object) -> InputError:
        cause = " ".join(str(getattr(cause, "reason", None) or cause).split())
        return InputError(
            f"{download.name}: could not be fetched ({cause}). "
            f"Download {download.url} yourself and save it as {download.path}"
        )

    digest, done = hashlib.sha256(), 0
    with whole(download.path) as out:
        try:
            with urlopen(url, timeout=_PATIENCE) as response:
                total = int(response.headers.get("Content-Length") or 0)
                while chunk := response.read(text.CHUNK):
                    if not done and chunk.lstrip().startswith(b"<"):
                        raise failure("the server sent a web page")
                    out.write(chunk)
                    digest.update(chunk)
                    done += len(chunk)
                    progress.step(f"{download.name} (MB)", ceil(done / 1e6), ceil(max(total, done) / 1e6))
        except (OSError, HTTPException, UnicodeError) as error:
            raise failure(error) from None
        if done < max(total, 1):
            raise failure(f"the download stopped after {done:,} bytes")
        if download.sha256 and digest.hexdigest() != download.sha256:
            raise failure("its checksum is not the published file's")
