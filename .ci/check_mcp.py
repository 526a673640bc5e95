"""The SDK's own client drives an installed `masthead mcp`, in a folder where the sample has been run."""

import asyncio
import sys
from pathlib import Path
from typing import Any

from mcp import Client, StdioServerParameters


async def main() -> None:
    command = str(Path(sys.executable).with_name("masthead"))
    async with Client(StdioServerParameters(command=command, args=["mcp", str(Path.cwd()), "--sample"])) as client:

        async def call(tool: str, **arguments: object) -> Any:
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            return result.structured_content

        url = (await call("search", words="pricing"))["items"][0]["url"]
        assert (await call("mark", urls=[url], vote="up"))["items"][0]["vote"] == "up"
        assert (await call("why", url=url))["answer"]
        assert (await call("read_issue"))["items"]
        assert (await call("check", text="Prices rose by 98,765%."))["items"][0]["status"] == "unsupported"
        print(f"masthead mcp offers {len((await client.list_tools()).tools)} tools.")


if __name__ == "__main__":
    asyncio.run(main())
