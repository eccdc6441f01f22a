"""The facts about a folder's latest audit that its report needs and no table holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class RunFacts:
    """Each field is a row of the `run` table. A default is what a store without that row means."""

    version: str = ""  # of judgeaudit; empty where the folder holds no audit
    probes_version: int = 1
    command: str = ""  # it names files, never folders
    folder: str = "DIR"  # as a report may name it: the default folder, or else a placeholder
    arguments: Mapping[str, Any] | None = None  # as typed, for a later command that adds to this audit
    unsaved: Sequence[str] = ()  # the arguments that such a command must be given again
    files: Mapping[str, str] = field(default_factory=dict)  # checksums, by file name

    corpus_name: str = ""
    corpus_format: str = ""
    corpus_checksum: str = ""
    corpus_notes: Sequence[str] = ()
    corpus_doubts: Sequence[str] = ()

    descriptions: Mapping[str, str] = field(default_factory=dict)  # of the generated families, by name
    generic_families: Sequence[str] = ()
    fault_shares: Mapping[str, float] = field(default_factory=dict)  # of golds on which each can arise
    seed: int = 0
    precision: float | None = None
    budget: int | None = None
    scale_only: bool = False

    claims: Mapping[str, float] = field(default_factory=dict)  # by category, with "" for the whole score
    limits: Mapping[str, Mapping[str, float]] = field(default_factory=dict)  # by mistake, then by family
    require_tested: bool = False
    baseline: Mapping[str, Any] | None = None  # each judge's earlier rates
    baseline_probes_version: int = 1

    corrections: int = 0
    decisions: int = 0  # those of them that the review queue made
    review_notes: Sequence[str] = ()
    key_checked: bool = False
    flags_of: str = ""  # the checksum of the corpus that the stored flags are about
    adapted: Sequence[str] = ()  # how requests were changed to suit an endpoint
    stopped: str | None = None  # why judging ended early
