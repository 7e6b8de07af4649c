"""How the library tells a caller what it is doing, without printing."""


class Progress:
    """Receives news of a running job. This base class ignores it."""

    def stage(self, name: str, total: int | None = None) -> None:
        """A stage starts; it has `total` steps, where that is known."""

    def advance(self, steps: int = 1) -> None:
        """The current stage has done `steps` more."""

    def note(self, message: str) -> None:
        """Something that the user should read."""


SILENT = Progress()
