import type { ServerResponse } from 'node:http';

/** A whole `AgentOutput`, for tests that look at its thoughts. */
export function planned(goal: string, ...action: object[]) {
  return {
    current_state: { evaluation_previous_goal: 'The page has loaded', memory: 'Nothing to note yet', next_goal: goal },
    action,
  };
}

/** Starts a reply with reasoning and part of a goal, and leaves it unfinished. */
export function streamThinking(response: ServerResponse, thinking: string, goal: string) {
  const call = { index: 0, function: { name: 'AgentOutput', arguments: `{"current_state":{"next_goal":"${goal}` } };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const delta of [{ reasoning_content: thinking }, { tool_calls: [call] }]) {
    response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta }] })}\n\n`);
  }
}
