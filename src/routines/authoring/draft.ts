// What the model writes. It names the recorded actions by number, so it cannot describe one that the run did not take.
import { truncate } from '../../text';
import { describeIssues, z } from '../../zod';
import { decimalMarkSchema, valueTypeSchema, variableNameSchema } from '../variable';

/** Why a draft is refused, in words for the model. */
export class Rejection extends Error {}

export function reject(why: string): never {
  throw new Rejection(why);
}

const text = z.union([z.string(), z.number().transform(String)]);
const number = z.number().int().min(1);
const name = variableNameSchema.refine((given) => !/[{}:]/.test(given), 'a name has no braces or colons');
const type = valueTypeSchema.default('text');
const block = z.array(z.unknown());
const by = z.union([z.array(z.string()), z.string().transform((one) => [one])]).optional();

const inputSchema = z.object({ name, example: text, type, iso: z.iso.date().optional() });
export type DraftInput = z.infer<typeof inputSchema>;

const valueShape = {
  type,
  example: text,
  column: z.string().optional(),
  after: z.string().optional(),
  before: z.string().optional(),
  decimal: decimalMarkSchema.optional(),
  order: z.enum(['DMY', 'MDY']).optional(),
};
const valueSchema = z.object({ name, ...valueShape });
export type DraftValue = z.infer<typeof valueSchema>;

const STEP_SCHEMAS = {
  act: z.strictObject({
    act: number,
    text: text.optional(),
    find: text.optional(),
    by,
    fixed: z.boolean().optional(),
    optional: z.boolean().optional(),
    writes: z.boolean().optional(),
    success: z.string().optional(),
  }),
  ask: z.strictObject({ ask: z.union([number, z.literal('rest')]) }),
  read: z.strictObject({
    read: name,
    ...valueShape,
    field: z.union([number, z.string()]).optional(),
    by,
    row: z.union([number, z.string()]).optional(),
  }),
  compute: z.strictObject({ compute: name, type, sql: text }),
  output: z.strictObject({ output: name, value: text }),
  seek: z.strictObject({ seek: number }),
  if: z.strictObject({ if: z.string(), do: block.default([]), else: block.default([]) }),
  each: z.strictObject({
    each: z.array(valueSchema).min(1),
    query: z.string().optional(),
    where: z.string().optional(),
    next: number.optional(),
    one_page: z.boolean().optional(),
    do: block,
  }),
};
type Kind = keyof typeof STEP_SCHEMAS;
type Parsed<Of extends Kind> = z.infer<(typeof STEP_SCHEMAS)[Of]>;
type Blocks = { do: DraftStep[]; else: DraftStep[] };

export type DraftAct = Parsed<'act'>;
export type DraftRead = Parsed<'read'>;
export type DraftCompute = Parsed<'compute'>;
export type DraftIf = Omit<Parsed<'if'>, keyof Blocks> & Blocks;
export type DraftEach = Omit<Parsed<'each'>, 'do'> & Pick<Blocks, 'do'>;
export type DraftStep = Parsed<Exclude<Kind, 'if' | 'each'>> | DraftIf | DraftEach;

export interface Draft {
  inputs: DraftInput[];
  steps: DraftStep[];
}

const DEEPEST = 6;

export function cite(step: object): string {
  return truncate(JSON.stringify({ ...step, do: undefined, else: undefined }), 200);
}

function parse<Value>(schema: z.ZodType<Value>, given: unknown, where: string): Value {
  const parsed = schema.safeParse(given);
  return parsed.success ? parsed.data : reject(`${where}: ${describeIssues(parsed.error)}.`);
}

function parseStep(given: unknown, depth: number): DraftStep {
  // Models write null for what they mean to leave out.
  const entries = Object.entries(parse(z.record(z.string(), z.unknown()), given, 'A step')).filter(
    ([, value]) => value !== null,
  );
  const fields = Object.fromEntries(entries.map(([key, value]) => [key === 'then' ? 'do' : key, value]));
  const kind = (Object.keys(STEP_SCHEMAS) as Kind[]).find((key) => key in fields);
  if (!kind || depth > DEEPEST) reject(`${cite(fields)} is no step, or is nested too deep.`);
  const step = parse<Parsed<Kind>>(STEP_SCHEMAS[kind], fields, cite(fields));
  const parseAll = (steps: unknown[]): DraftStep[] => steps.map((inner) => parseStep(inner, depth + 1));
  if ('if' in step) return { ...step, do: parseAll(step.do), else: parseAll(step.else) };
  return 'each' in step ? { ...step, do: parseAll(step.do) } : step;
}

export const replySchema = z.looseObject({ steps: block });

/** Throws a `Rejection`. */
export function parseDraft(reply: z.infer<typeof replySchema>): Draft {
  return {
    inputs: parse(z.array(inputSchema).max(100), reply.inputs ?? [], 'inputs'),
    steps: reply.steps.map((step) => parseStep(step, 0)),
  };
}
