import { estimateTokens } from '../llm/tokens';
import { renderSnapshot } from '../page/render';
import { ok } from '../result';
import { compactionPoint, fitTogether, historyByReply } from './budget';
import { modelServices } from './extraction';
import { listFiles } from './file-list';
import { outputSchema } from './output-schema';
import { stateHeading, taskSection } from './prompt';
import { takeScreenshot } from './screenshot';
import { agentState } from './state';
import { roomBeside, type WriteRequest } from './step-request';
import { SYSTEM_PROMPT } from './system-prompt';

const SCREENSHOT_TOKENS = 1200;

/** The request of the full profile: every action, the page map with its indexes, and the whole history. */
export const writeFullRequest: WriteRequest = async (agent, page, signal) => {
  const settings = agent.settings();
  const { log, policy } = agent.session;
  const pageText = policy.vault.redact(renderSnapshot(page));
  const subject = { page, pageText, always: settings.vision === 'always' };
  const { screenshot, note } = await takeScreenshot(agent.session, modelServices(agent), subject, signal);
  const task = taskSection(log.state, settings);
  const files = (await listFiles(agent.session)).map(({ text }) => text);
  const heading = stateHeading(log.state, settings, page, files, note);
  const schema = outputSchema(log.state.vision);
  const overhead = estimateTokens(SYSTEM_PROMPT + JSON.stringify(schema)) + (screenshot ? SCREENSHOT_TOKENS : 0);
  const room = await roomBeside(agent, overhead + estimateTokens(task + heading) + 5);
  if (!room.ok) return room;

  const beforeStep = compactionPoint(log.get(agentState).history, pageText, room.value);
  if (beforeStep) log.record({ type: 'history_compacted', beforeStep });
  const { history } = log.get(agentState);
  const fitted = fitTogether(history, pageText, room.value);
  const sections = [task, fitted.history, `${heading}\n${fitted.page}`].filter(Boolean);
  const asSent = (text: string): string => policy.vault.redact(text).toWellFormed();
  const user = asSent(sections.join('\n\n'));
  const replies = historyByReply(history, room.value).map((text, at) => `${at > 0 ? '\n' : '\n\n'}${text}`);
  const stableUpTo = endsOf([task, ...replies].map(asSent), user);
  const prompt = { system: SYSTEM_PROMPT, user, stableUpTo, image: screenshot?.url };
  return ok({ prompt, schema, tokens: overhead + estimateTokens(user) });
};

/** Where each piece ends, for as long as `text` starts with them. It does not if the history had to be shortened. */
function endsOf(pieces: string[], text: string): number[] {
  const ends: number[] = [];
  for (const piece of pieces) {
    const start = ends.at(-1) ?? 0;
    if (!text.startsWith(piece, start)) break;
    ends.push(start + piece.length);
  }
  return ends;
}
