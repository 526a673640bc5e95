"""The MCP server: the curator's daily commands, as tools for an assistant. It is not deployed."""
