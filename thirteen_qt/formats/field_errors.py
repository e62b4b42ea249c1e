"""The error that lists all that is wrong with a file."""


class FieldErrors(ValueError):
    """Each of `faults` is a sentence for the file's author, which names the field where there is one."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__("; ".join(faults))
        self.faults = faults
