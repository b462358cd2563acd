# Generated from core/src/ops by `cargo run -p entry-generate`. Do not edit.
"""One exception for each error code."""

from ._error import EntryError

__all__ = [
    "UsageError",
    "InvalidTimeError",
    "InvalidInputError",
    "InvalidConfigError",
    "NotFoundError",
    "AlreadyExistsError",
    "AmbiguousError",
    "TooLargeError",
    "NoHistoryError",
    "DamagedLedgerError",
    "DamagedCacheError",
    "NewerFormatError",
    "IoError",
    "TakenError",
    "ClosedError",
    "BlockedError",
    "UnreachableError",
    "JudgeFailedError",
    "SecretError",
    "UntrustedError",
    "BusyError",
]


class UsageError(EntryError):
    code = "usage"


class InvalidTimeError(EntryError):
    code = "invalid_time"


class InvalidInputError(EntryError):
    code = "invalid_input"


class InvalidConfigError(EntryError):
    code = "invalid_config"


class NotFoundError(EntryError):
    code = "not_found"


class AlreadyExistsError(EntryError):
    code = "already_exists"


class AmbiguousError(EntryError):
    code = "ambiguous"


class TooLargeError(EntryError):
    code = "too_large"


class NoHistoryError(EntryError):
    code = "no_history"


class DamagedLedgerError(EntryError):
    code = "damaged_ledger"


class DamagedCacheError(EntryError):
    code = "damaged_cache"


class NewerFormatError(EntryError):
    code = "newer_format"


class IoError(EntryError):
    code = "io"


class TakenError(EntryError):
    code = "taken"


class ClosedError(EntryError):
    code = "closed"


class BlockedError(EntryError):
    code = "blocked"


class UnreachableError(EntryError):
    code = "unreachable"


class JudgeFailedError(EntryError):
    code = "judge_failed"


class SecretError(EntryError):
    code = "secret"


class UntrustedError(EntryError):
    code = "untrusted"


class BusyError(EntryError):
    code = "busy"
