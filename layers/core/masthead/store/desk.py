"""Who may open the desk, and its one job."""

import datetime as dt

from masthead.domain.desk.jobs import Job
from masthead.domain.values import Value
from masthead.ports import Table
from masthead.store.repository import Repository


class Grant(Value):
    """Kept under the hash of its token, so that neither the table nor a backup opens the desk."""

    address: str  # of the one desk that it opens
    expires: dt.datetime


class DeskStore:
    def __init__(self, table: Table) -> None:
        self.links = Repository(table, "desk", "link#", Grant)
        self.sessions = Repository(table, "desk", "session#", Grant)
        self.job = Repository(table, "desk", "job", Job)
