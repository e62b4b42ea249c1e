"""Defines the error that says why an image cannot be read."""


class PhotoError(Exception):
    """Raised for an unreadable image. `cause` is a key of the `photo` phrases, and of `installer.inspection.CAUSES`."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause
