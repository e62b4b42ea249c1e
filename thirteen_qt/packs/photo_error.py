"""Why an image cannot be read."""


class PhotoError(Exception):
    """`cause` is a key of the `photo` phrases, and of `installer.inspection.CAUSES`."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause
