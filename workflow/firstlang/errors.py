"""The one exception for mistakes that a user can mend."""


class UserError(Exception):
    """Its message is one line that names the cause and the remedy. It is shown without a traceback."""
