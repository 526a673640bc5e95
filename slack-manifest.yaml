# At https://api.slack.com/apps choose Create New App, then From a manifest, and paste this.
# Once the stack is deployed, put its API's address in place of https://replace-me.invalid (twice).
display_information:
  name: Masthead
  description: The day's articles to mark, and the week's draft to approve.
features:
  bot_user:
    display_name: Masthead
oauth_config:
  scopes:
    bot:
      - channels:history # notes, instructions and links in a public channel
      - chat:write
      - groups:history # the same in a private one
      - reactions:read
settings:
  event_subscriptions:
    request_url: https://replace-me.invalid/slack
    bot_events:
      - message.channels
      - message.groups
      - reaction_added
      - reaction_removed
  interactivity:
    is_enabled: true
    request_url: https://replace-me.invalid/slack
  socket_mode_enabled: false
  token_rotation_enabled: false
