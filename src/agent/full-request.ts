import { estimateTokens } from '../llm/tokens';
import { policyOf } from '../policy/policy';
import { ok } from '../result';
import { compactionPoint, fitTogether } from './budget';
import { outputSchema } from './output-schema';
import { stateHeading, taskSection } from './prompt';
import { takePicture } from './screenshot';
import { roomBeside, type WriteRequest } from './step-request';
import { SYSTEM_PROMPT } from './system-prompt';

const PICTURE_TOKENS = 1200;

/** The request of the full profile: every action, the page map with its indexes, and the whole history. */
export const writeFullRequest: WriteRequest = async (run, page, signal) => {
  const settings = run.settings();
  const { picture, note } = await takePicture(run, page, signal);
  const task = taskSection(run.log.state, settings);
  const heading = stateHeading(run.log.state, settings, page, note);
  const schema = outputSchema(run.log.state.vision);
  const overhead = estimateTokens(SYSTEM_PROMPT + JSON.stringify(schema)) + (picture ? PICTURE_TOKENS : 0);
  const room = await roomBeside(run, overhead + estimateTokens(task + heading) + 5);
  if (!room.ok) return room;

  const beforeStep = compactionPoint(run.log.state.history, page.text, room.value);
  if (beforeStep) run.log.record({ type: 'history_compacted', beforeStep });
  const fitted = fitTogether(run.log.state.history, page.text, room.value);
  const sections = [task, fitted.history, `${heading}\n${fitted.page}`].filter(Boolean);
  const user = policyOf(settings).vault.redact(sections.join('\n\n')).toWellFormed();
  const prompt = { system: SYSTEM_PROMPT, user, image: picture?.url };
  return ok({ prompt, schema, tokens: overhead + estimateTokens(user) });
};
