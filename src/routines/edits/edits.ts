// The fields of `routine.update` that change a routine's program. docs/editing-routines.md describes them.
import type { Notice } from '../../notice';
import { ok, type Result } from '../../result';
import { z } from '../../zod';
import type { RunSelect } from '../expression';
import type { Procedure } from '../procedure';
import type { Routine } from '../routine';
import { dateFormatSchema, variableNameSchema } from '../variable';
import { keepingSchedule, removeStep, renameVariable, withVersion } from '../versions';
import { withEdit } from './allowances';
import { makeConstant, setDateFormat } from './change-input';
import { makeInput } from './make-input';
import { handToModel, takeBack } from './model-steps';
import { setTask, setText, TEXT_FIELDS } from './set-text';
import type { Edited } from './step-parts';

export const startUrlSchema = z.union([z.url({ protocol: /^https?$/ }), z.literal('')]);

export const editsSchema = z.object({
  renameVariable: z.object({ from: z.string(), to: variableNameSchema }).optional(),
  removeStep: z.string().optional(),
  makeInput: z
    .object({
      step: z.string(),
      name: variableNameSchema,
      value: z.string().trim().min(1),
      everywhere: z.boolean().default(true),
    })
    .optional(),
  makeConstant: z.string().optional(),
  setText: z.object({ step: z.string(), field: z.enum(TEXT_FIELDS).optional(), text: z.string() }).optional(),
  handToModel: z.string().optional(),
  takeBack: z.string().optional(),
  dateFormat: z.object({ name: z.string(), format: dateFormatSchema }).optional(),
  task: z.string().trim().min(1).optional(),
  startUrl: startUrlSchema.optional(),
});
type Edits = z.infer<typeof editsSchema>;

type Edit = (procedure: Procedure) => Edited | Promise<Edited>;

function given<Field>(
  field: Field | undefined,
  edit: (procedure: Procedure, field: Field) => ReturnType<Edit>,
): Edit[] {
  return field === undefined ? [] : [(procedure) => edit(procedure, field)];
}

async function applyAll(procedure: Procedure, edits: Edit[]): Promise<Edited> {
  let result: Edited = ok(procedure);
  for (const edit of edits) if (result.ok) result = await edit(result.value);
  return result;
}

/** All of the edits or none. A renaming and a removal are a version each, and the rest are one together. */
export async function applyEdits(stored: Routine, edits: Edits, select: RunSelect): Promise<Result<Routine, Notice>> {
  let routine = stored;
  for (const edit of [
    ...given(edits.renameVariable, (procedure, { from, to }) => renameVariable(procedure, from, to)),
    ...given(edits.removeStep, removeStep),
  ]) {
    const edited = await edit(routine.current.procedure);
    if (!edited.ok) return edited;
    routine = withVersion(routine, edited.value, 'edited');
  }
  const edited = await applyAll(routine.current.procedure, [
    ...given(edits.makeInput, makeInput),
    ...given(edits.makeConstant, makeConstant),
    ...given(edits.setText, (procedure, text) => setText(procedure, text, select)),
    ...given(edits.handToModel, handToModel),
    ...given(edits.takeBack, takeBack),
    ...given(edits.dateFormat, (procedure, { name, format }) => setDateFormat(procedure, name, format)),
    ...given(edits.task, setTask),
    ...given(edits.startUrl, (procedure, startUrl) => ok({ ...procedure, startUrl })),
  ]);
  return edited.ok ? keepingSchedule(stored, withEdit(routine, edited.value)) : edited;
}
