"""The one exception for mistakes that a user can mend."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

DISK_FULL = "The disk is full. Free some space and run the same command again; finished work is kept."
NO_MEMORY = "Memory ran out. Run again with fewer --cores, or on a machine with more memory."
INTERRUPTED = "Stopped. Run the same command again to go on; finished work is kept."


class UserError(Exception):
    """Its message is one line that names the cause and the remedy. It is shown without a traceback."""

    def __str__(self) -> str:
        return " ".join(super().__str__().splitlines())


@contextmanager
def explained() -> Iterator[None]:
    """Turn the machine's own refusals into such a line."""
    try:
        yield
    except MemoryError:
        raise UserError(NO_MEMORY) from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise UserError(DISK_FULL) from None
        if error.filename is None:
            raise
        raise UserError(f"{error.filename}: {error.strerror}. Check the path and its permissions.") from None
