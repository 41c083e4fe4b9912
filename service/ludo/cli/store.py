"""The store, for a command that works on it while a service may be running."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING

from ludo.cli import options
from ludo.cli.errors import CommandError

if TYPE_CHECKING:
    from ludo.store.services import Services


@contextmanager
def open_store(flags: dict[str, str | None], may_be_old: bool = False) -> Iterator["Services"]:
    from ludo.cli import embedded
    from ludo.cli.platforms import refuse_unintended_store
    from ludo.errors import Refusal
    from ludo.migrations.status import is_migrated
    from ludo.settings import SettingError
    from ludo.store.errors import OlderFormat, OutcomeUnknown, Unavailable
    from ludo.store.services import Services

    settings = options.load_settings(flags)
    refuse_unintended_store(settings)
    given = settings.redis_url
    with nullcontext(given) if given else embedded.visit(options.data_path(settings)) as url:
        try:
            with closing(Services(replace(settings, redis_url=url))) as services:
                if not (may_be_old or is_migrated(services.database)):
                    raise OlderFormat
                yield services
        except OutcomeUnknown as error:
            raise CommandError(
                f"{error} The change may have been made. Once Redis is well, run this again; "
                "`ludo apps rotate` gives a new key in place of one that was never shown."
            ) from None
        except (Refusal, SettingError, Unavailable) as error:
            raise CommandError(str(error)) from None
