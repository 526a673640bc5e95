"""Publish: mark the run finished. The outputs are renderings of it, and nothing is sent to subscribers."""

from masthead.steps.newsroom import Newsroom


def publish(room: Newsroom, run_id: str) -> str:
    dossier = room.runs.dossier(run_id)
    draft = dossier.review.need().draft
    stories = (dossier.sources[pick.article].story for pick in dossier.picks.need().printed)
    room.runs.change(run_id, status="finished", error="", stories=tuple(dict.fromkeys(stories)))
    return f"The run {run_id} is finished, with {'a thesis' if draft.thesis else 'no conclusion'}."
