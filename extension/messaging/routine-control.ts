import { MOST_ROWS } from '../../src/data/limits';
import { editsSchema, startUrlSchema } from '../../src/routines/edits/edits';
import { modeSchema, type Routine } from '../../src/routines/routine';
import { timetableSchema } from '../../src/routines/schedule';
import type { Table, TableRow } from '../../src/routines/table';
import { columnRulesSchema } from '../../src/routines/table-inputs';
import { valuesSchema } from '../../src/routines/variable';
import { z } from '../../src/zod';

const routine = z.object({ routineId: z.string() });
const table = z.object({ tableId: z.string() });
const name = z.string().trim().min(1).max(200);

/** The control messages of routines and their tables. */
export const routineSchemas = {
  'routine.save': z.object({ runId: z.string(), name }),
  'routine.saveTask': z.object({
    name,
    task: z.string().trim().min(1),
    startUrl: startUrlSchema.default(''),
  }),
  'routine.run': routine.extend({
    tabId: z.number().int(),
    variables: valuesSchema.default({}),
    /** Shows what would be entered, and stops before the first write. */
    dry: z.boolean().optional(),
    /** For the dry run of a table's row: the inputs whose fields stay as the site has them. */
    keptInputs: z.array(z.string()).optional(),
  }),
  'routine.list': z.object({}),
  'routine.update': routine.extend({
    name: name.optional(),
    mode: modeSchema.optional(),
    /** The user has seen an imported routine's sites and steps. */
    reviewed: z.literal(true).optional(),
    ...editsSchema.shape,
    /** Lets a risky step, named by its permission's `key`, run without asking, or makes it ask again. */
    allow: z.object({ key: z.string(), allowed: z.boolean() }).optional(),
    schedule: timetableSchema.nullable().optional(),
  }),
  'routine.undo': routine,
  'routine.delete': routine,
  'routine.export': routine,
  'routine.import': z.object({ text: z.string() }),
  'table.start': routine.extend({
    /** Without one, the table opens a tab in the background. */
    tabId: z.number().int().optional(),
    rows: z.array(valuesSchema).min(1).max(MOST_ROWS),
    rules: columnRulesSchema.default({}),
    /** The user's whole table, with a row for each of `rows`. The results keep it. */
    source: z.object({ columns: z.array(z.string()), rows: z.array(z.array(z.string())) }).optional(),
  }),
  'table.get': table.extend({
    from: z.number().int().min(0).default(0),
    count: z.number().int().min(0).default(MOST_ROWS),
  }),
  'table.pause': table,
  /** `allowRest`: what the user has approved so far runs without asking in the other rows. */
  'table.resume': table.extend({ allowRest: z.boolean().default(false) }),
  'table.retry': table,
  'table.delete': table,
};

interface Saved {
  routineId: string;
  variables: { name: string; example: string }[];
  outputs: string[];
  /** For `routine.save`: whether the model wrote the program, or the run's own steps were kept. */
  written: 'model' | 'literal';
}

export interface RoutineValues {
  'routine.save': Saved;
  'routine.saveTask': Saved;
  'routine.import': Saved;
  'routine.run': { runId: string };
  'routine.list': Routine[];
  'routine.export': string;
  'table.start': { tableId: string };
  'table.get': Table & { rows: TableRow[] };
}
