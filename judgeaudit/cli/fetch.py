"""`judgeaudit fetch`."""

from typing import Annotated

from typer import Argument, Option, echo


def fetch(
    names: Annotated[
        list[str] | None, Argument(metavar="[NAME]...", help="Such as locomo. With none, lists the names.")
    ] = None,
    mirror: Annotated[
        str | None,
        Option("--mirror", metavar="URL", help="A folder laid out as the cache is. Also JUDGEAUDIT_MIRROR."),
    ] = None,
) -> None:
    """Download public benchmarks into your cache, so that their names work as files."""
    from judgeaudit.cli.console import progress_bars
    from judgeaudit.formats.fetch import fetch as fetch_one
    from judgeaudit.formats.sources import manifest

    if not names:
        for name, download in manifest().items():
            cached = " [cached]" if download.path.is_file() else ""
            echo(f"{name:<22} {download.about} ({download.licence}){cached}")
    for name in names or ():
        with progress_bars() as progress:
            path = fetch_one(name, mirror=mirror, progress=progress)
        echo(path)
