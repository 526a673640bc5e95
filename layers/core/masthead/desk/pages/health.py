"""Health: each alarm as it stands, with a chart of how it got there."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from flask import Blueprint, render_template

from masthead.desk.desk import this_desk
from masthead.domain.history.alarms import ALARMS, Measure, course
from masthead.steps.history.health import health_report

pages = Blueprint("health", __name__)
LEFT, RIGHT, TOP, BOTTOM = 40, 290, 10, 80  # of the plot, in a picture of 300 by 100


class Point(NamedTuple):
    x: float
    y: float
    date: dt.date
    value: str
    trips: bool


@dataclass(frozen=True)
class Chart:
    points: list[Point]
    top: str  # the scale runs from nothing to this
    limit: float | None  # its height


@pages.get("/health")
def health() -> str:
    desk = this_desk()
    report = health_report(desk.context, desk.panel)
    charts = {alarm.name: _chart(course(alarm, report.issues, desk.panel), alarm.is_share) for alarm in ALARMS}
    readings = sorted(report.readings, key=lambda reading: reading.state != "alarm")
    return render_template("health.html", report=report, readings=readings, charts=charts)


def _chart(weeks: Mapping[dt.date, Measure], is_share: bool) -> Chart | None:
    if not weeks:
        return None
    top = 1 if is_share else max(1, *(measure.value for measure in weeks.values()))
    step, style = (RIGHT - LEFT) / max(1, len(weeks) - 1), ".0%" if is_share else ".0f"

    def height(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * value / top, 1)

    points = [
        Point(round(RIGHT - step * ago, 1), height(measure.value), date, format(measure.value, style), measure.trips)
        for ago, (date, measure) in enumerate(reversed(list(weeks.items())))
    ]
    limit = weeks[max(weeks)].limit
    return Chart(points[::-1], format(top, style), None if limit is None else height(limit))
