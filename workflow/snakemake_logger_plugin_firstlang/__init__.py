"""firstlang's quiet terminal, under the name by which Snakemake finds a logger. The default profile turns it on."""

from logging import LogRecord

from snakemake_interface_logger_plugins.base import LogHandlerBase

from firstlang.commands.snakemake_internals import accept_settings_as_typed
from firstlang.commands.terminal import Progress

# Snakemake imports its plugins before it reads its command line, and nothing else of ours that early.
accept_settings_as_typed()


class LogHandler(LogHandlerBase):  # type: ignore[misc]
    writes_to_file = has_filter = has_formatter = needs_rulegraph = False

    def __post_init__(self) -> None:
        self._progress = Progress()

    @property
    def writes_to_stream(self) -> bool:
        """If this is false, Snakemake prints as it usually does."""
        settings = self.common_settings
        return not (settings.verbose or settings.dryrun or settings.printshellcmds or settings.debug_dag)

    def emit(self, record: LogRecord) -> None:
        if self.writes_to_stream:
            self._progress.show(record, lambda: self.format(record))

    def close(self) -> None:
        self._progress.close()
        super().close()
