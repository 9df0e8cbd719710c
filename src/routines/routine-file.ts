import { isAlwaysJudged } from '../actions/action';
import { actionNamed } from '../actions/registry';
import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { truncate } from '../text';
import { unwrapped } from '../text/words';
import { hostOf, isWebUrl } from '../url';
import { describeIssues, z } from '../zod';
import { withIds } from './input-ids';
import { exampleValues } from './inputs';
import { isActionStep, type Procedure, procedureSchema, stepTextOf } from './procedure';
import { actionSteps, allSteps } from './program';
import { attachedFileSchema, formatSchema, modeSchema, newRoutine, ROUTINE_FORMAT, type Routine } from './routine';
import { fill } from './template';
import { unknownValueIn } from './versions';

const KIND = 'tabhand-routine';
export const LARGEST_ROUTINE_FILE = 30_000_000;

const envelopeSchema = z.object({ kind: z.literal(KIND), format: z.unknown() });
const fileSchema = procedureSchema.extend({
  format: formatSchema,
  name: z.string().trim().min(1).max(200),
  mode: modeSchema.default('steps'),
  files: z.array(attachedFileSchema).default([]),
});

/** What the user allowed, the schedule and typed passwords stay behind. */
export function routineToJson({
  name,
  mode,
  files,
  current: { procedure },
}: Pick<Routine, 'name' | 'mode' | 'files' | 'current'>): string {
  const variables = procedure.variables.map((variable) =>
    variable.sensitive ? { ...variable, example: '' } : variable,
  );
  // A name that was taken from the task may hold them too.
  const title = procedure.variables.reduce(
    (text, { sensitive, example }) => (sensitive && example ? text.replaceAll(example, '••••') : text),
    name,
  );
  return `${JSON.stringify({ kind: KIND, format: ROUTINE_FORMAT, name: title, mode, ...procedure, variables, files }, null, 2)}\n`;
}

function faultIn(procedure: Procedure): string | undefined {
  const { variables, startUrl } = procedure;
  const steps = allSteps(procedure.steps);
  const names = variables.map(({ name }) => name);
  const unknown = unknownValueIn(procedure);
  if (unknown !== undefined) return `variables: "${unknown}" is used but not listed`;
  if (new Set(names).size < names.length) return 'variables: two have the same name';
  if (new Set(withIds(variables).map(({ id }) => id)).size < names.length) return 'variables: two have the same id';
  if (new Set(steps.map(({ id }) => id)).size < steps.length) return 'steps: two have the same id';
  if (startUrl && !(isWebUrl(startUrl) && URL.canParse(startUrl))) return 'startUrl: expected an http(s) address';
  for (const [at, step] of steps.entries()) {
    if (!isActionStep(step)) continue;
    const { action, kind, params, text, target } = step;
    const form = actionNamed(action)?.step;
    if (!form) return `steps.${at}.action: unknown action "${action}"`;
    // The user reviews a step by its text and its target, so nothing else may decide what it does.
    const hidden = ['index', 'to_index', 'page_id', form.targetParam, form.text?.param].find(
      (name) => name && name in params,
    );
    if (hidden) return `steps.${at}.params: "${hidden}" does not belong here`;
    if (kind === 'ask') continue;
    if (isAlwaysJudged(form, params)) return `steps.${at}.kind: only the model can take this action`;
    if (form.text && !form.text.optional && !text) return `steps.${at}.text: missing`;
    if (form.needsTarget && !target) return `steps.${at}.target: missing`;
  }
  return undefined;
}

/** The routine does not run until the user has seen its sites and steps. */
export function routineFromJson(text: string): Result<Routine, Notice> {
  if (text.length > LARGEST_ROUTINE_FILE) return fail(notice('routine_import_too_large'));
  let json: unknown;
  try {
    json = JSON.parse(unwrapped(text));
  } catch (error) {
    return fail(notice('routine_import_not_json', { detail: truncate((error as Error).message, 160) }));
  }
  const envelope = envelopeSchema.safeParse(json);
  if (!envelope.success) return fail(notice('routine_import_not_routine'));
  const { format } = envelope.data;
  if (typeof format === 'number' && format > ROUTINE_FORMAT)
    return fail(notice('routine_import_newer', { format, known: ROUTINE_FORMAT }));
  const parsed = fileSchema.safeParse(json);
  if (!parsed.success)
    return fail(notice('routine_import_malformed', { problem: truncate(describeIssues(parsed.error), 300) }));
  const { format: _format, name, mode, files, ...procedure } = parsed.data;
  const problem = faultIn(procedure);
  if (problem) return fail(notice('routine_import_malformed', { problem: truncate(problem, 300) }));
  return ok(newRoutine({ name, mode, files, permissions: [] }, procedure, 'imported'));
}

/** Every site that the steps go to or act on. */
export function sitesOf(procedure: Procedure): string[] {
  const [{ startUrl }, steps, values] = [procedure, actionSteps(procedure.steps), exampleValues(procedure)];
  const addresses = steps.flatMap(({ action, text }) =>
    stepTextOf(action)?.is === 'address' && text ? fill(text, values) : [],
  );
  const hosts = [startUrl, ...addresses].filter(Boolean).map((url) => hostOf(url) || hostOf(`https://${url}`));
  return [
    ...new Set([...hosts, ...steps.flatMap(({ target, onto }) => [target?.site ?? '', onto?.site ?? ''])]),
  ].filter(Boolean);
}
