"""Runs one task with browser-use in a browser that is already open: CDP_URL BASE_URL TASK."""

import asyncio
import sys

from browser_use import Agent, Browser, ChatOpenAI


async def main(cdp_url: str, base_url: str, task: str) -> None:
    model = ChatOpenAI(model="scripted", base_url=base_url, api_key="none")
    # Like the other agents, it sends no picture and asks no second model for a verdict.
    agent = Agent(task=task, llm=model, browser=Browser(cdp_url=cdp_url), use_vision=False, use_judge=False)
    await agent.run(max_steps=30)


asyncio.run(main(*sys.argv[1:]))
