"""The errors that a user can cause and fix. Each message is one line that names the cause."""


class PubthemesError(Exception):
    """Base of every expected failure; the command shows its message with no traceback."""


class UsageError(PubthemesError, ValueError):
    """A setting or argument is out of range or contradicts another."""


class SettingError(UsageError):
    """Its `args` are a setting's name and the fault, so that the command can name its option."""

    def __str__(self) -> str:
        return " ".join(self.args)


class InputError(PubthemesError):
    """An input is missing, unreadable or not what it should be."""


class TooFewPapersError(PubthemesError):
    """The papers are too few, or too alike, for what was asked."""


class FetchError(PubthemesError):
    """PubMed could not be reached, or did not give a usable answer."""


class StorageError(PubthemesError):
    """An analysis could not be saved or opened."""


class ConflictError(StorageError):
    """A change was meant for an analysis that somebody else has changed since."""


class ModelError(PubthemesError):
    """A language model gave no usable reply. If that is `lasting`, asking again is no use."""

    def __init__(self, message: str, lasting: bool = False) -> None:
        super().__init__(message)
        self.lasting = lasting


class ClusterError(PubthemesError):
    """A Dask cluster could not be reached or could not do the work."""


class MissingExtraError(PubthemesError, ImportError):
    """A feature needs an optional dependency."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f'{feature} needs the "{extra}" extra. '
            f'Install pubthemes again as before, with ".[{extra}]" as what to install.'
        )
