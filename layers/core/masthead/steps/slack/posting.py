"""Posting at most once. Slack cannot tell a repeat from a new post, so each is claimed in the table first."""

from dataclasses import dataclass

from masthead.domain.errors import MastheadError
from masthead.domain.slack.remarks import Subject
from masthead.domain.values import Value, counted, fingerprint
from masthead.ports.chat import Chat, Message, Unconfirmed
from masthead.render.slack import blocks
from masthead.steps.context import Context
from masthead.steps.slack.listening import watch
from masthead.store.slack import Channel, Post


@dataclass(frozen=True)
class Poster:
    """A context with a channel."""

    context: Context
    chat: Chat
    stack: str  # its name, for the commands that messages suggest
    api_url: str | None = None

    @property
    def channel(self) -> Channel:
        return Channel(self.context.table)


def post_once(
    poster: Poster, key: str, message: Message, what: str, *, about: Subject | None = None, thread: str | None = None
) -> bool:
    """Says whether this call posted it. `what` describes it to the curator if Slack never confirms it."""
    posts, post = poster.channel.posts, Post(what=what)
    ours = posts.add(post, key)
    if ours:
        try:
            post = Post(what=what, message=poster.chat.post(message, thread))
            posts.put(post, key)
        except Unconfirmed:
            pass  # the claim stays, with no message
        except MastheadError:
            if post.message is None:
                posts.delete(key)  # certainly not posted, so the next try may
            raise
    else:
        post = posts.get(key) or post
    if post.message is None and not post.reported:
        poster.channel.doubts.put(Value(), key)
    if post.message and about:
        watch(poster.context, post.message, about)
    return ours and post.message is not None


def report_doubts(poster: Poster) -> str:
    """Tell the curator of unconfirmed posts. Gives a sentence for the step's summary, or nothing."""
    channel, doubted = poster.channel, {}
    for key, _ in list(channel.doubts.items()):
        if (post := channel.posts.get(key)) and post.message is None and not post.reported:
            doubted[key] = post
        else:
            channel.doubts.delete(key)
    if not doubted:
        return ""
    line = f"Slack did not confirm {counted(len(doubted), 'post')}"
    heading = f":grey_question: {line}. Nothing is sent twice, so this may be missing, or deaf to marks:"
    listing = blocks.Listing(heading, [blocks.told(post.what) for post in doubted.values()])
    report = blocks.message(f"{line}.", listing)
    batch = list(doubted)[: len(listing.shown)]  # the others wait for the next report
    claim = f"doubts#{poster.context.now():%Y-%m-%d}#{fingerprint(*batch)}"
    # A report that is itself lost is made again another day, and is never the subject of one.
    if channel.posts.add(Post(what=line, reported=True), claim):
        try:
            poster.chat.post(report)
        except (Unconfirmed, MastheadError):
            return f" {line}, nor the report of that."
        for key in batch:
            channel.posts.update(_reported, key)
            channel.doubts.delete(key)
    return f" {line}."


def _reported(post: Post | None) -> Post:
    return (post or Post(what="")).as_reported()
