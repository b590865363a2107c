"""Many ids from the database at once: as one string, they arrive far sooner than as rows."""

from typing import Any

import numpy as np
from django.db.models import Aggregate, QuerySet, TextField

from treebank.syntax.query.arrays import Ints


class Joined(Aggregate):
    function, output_field = "STRING_AGG", TextField()
    template = "%(function)s(CAST(%(expressions)s AS text), ',')"

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="GROUP_CONCAT(%(expressions)s)")


def split(joined: str | None) -> Ints:
    return np.fromstring(joined or "", np.int64, sep=",")


def ids(rows: QuerySet[Any], field: str = "submission") -> Ints:
    return np.sort(split(rows.aggregate(joined=Joined(field))["joined"]))
