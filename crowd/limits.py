"""Limits of the public pages. Web processes share the rates through Redis, where there is one."""

import logging
import math
import time

from django.conf import settings
from django.http import HttpRequest
from limits import RateLimitItem, parse
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

from treebank.syntax.errors import InputError

# A class or a campus is one address, so those at work are limited one by one and not by address.
VISITS = parse("900 per minute")  # from an address, to anything but a participant's own page
ARRIVALS = parse("300 per 10 minutes")  # new participants from an address, in a study
STEPS = parse("240 per minute")  # of a participant
MAX_BYTES = 100_000  # of a request

_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 1} if settings.REDIS_URL else {}
storage = storage_from_string(settings.REDIS_URL or "memory://", wrap_exceptions=True, **_TIMEOUTS)
_limiter = FixedWindowRateLimiter(storage)
log = logging.getLogger(__name__)


class TooFastError(Exception):
    def __init__(self, wait: int) -> None:
        super().__init__(f"Too many requests. Try again in {wait} seconds.")
        self.wait = wait


def check_size(request: HttpRequest) -> None:
    if int(request.META.get("CONTENT_LENGTH") or 0) > MAX_BYTES:
        raise InputError(f"that is more than the limit of {MAX_BYTES:,} bytes")


def count(limit: RateLimitItem, *who: object) -> None:
    keys = ["crowd", *map(str, who)]
    try:
        if not _limiter.hit(limit, *keys):
            reset = _limiter.get_window_stats(limit, *keys).reset_time
            raise TooFastError(max(1, math.ceil(reset - time.time())))
    except StorageError as error:  # participants' work matters more than the limit
        log.warning("Rate limits cannot be kept: %s", error)
