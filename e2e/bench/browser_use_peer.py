"""Runs one task with browser-use in a browser that is already open.

Reads the job as JSON from standard input, and writes its outcome as JSON to the file that the job names.
"""

import asyncio
import json
import sys
from pathlib import Path

from browser_use import Agent, Browser, ChatOpenAI

# The benchmark sets the limits, so a slow model is not cut off here.
PATIENCE_SECONDS = 3600
MOST_STEPS = 1000


async def main(job: dict) -> None:
    folder = Path(job["folder"])
    agent = Agent(
        task=job["task"],
        llm=ChatOpenAI(model=job["model"], base_url=job["baseUrl"], api_key="none", timeout=PATIENCE_SECONDS),
        browser=Browser(cdp_url=job["cdpUrl"], downloads_path=folder / "downloads"),
        # Like the other agents, it sends no picture and asks no second model for a verdict.
        use_vision=False,
        use_judge=False,
        available_file_paths=job["attached"],
        file_system_path=str(folder / "saved"),
        llm_timeout=PATIENCE_SECONDS,
        step_timeout=PATIENCE_SECONDS,
    )
    history = await agent.run(max_steps=MOST_STEPS)
    answer = history.final_result() if history.is_done() else None
    outcome = {"success": history.is_successful(), "answer": answer or ""}
    Path(job["outcome"]).write_text(json.dumps(outcome))


asyncio.run(main(json.load(sys.stdin)))
