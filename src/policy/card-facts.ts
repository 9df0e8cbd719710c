// All that an approval rests on and a page can change, piece by piece, so that two cards can be compared.
import type { TargetedCall } from '../actions/action';
import type { ElementInfo } from '../page/element-info';
import { hashText } from '../text';
import { z } from '../zod';

export const factSchema = z.object({
  id: z.string(),
  /** `target` and `context` are the control's name and the text around it. `rest` stands for values that are not listed. */
  kind: z.enum(['field', 'hidden', 'target', 'context', 'address', 'selection', 'item', 'rest']),
  label: z.string(),
  value: z.string(),
  /** Covers what `value` masks or leaves out. */
  key: z.string().optional(),
  toggle: z.boolean().optional(),
  opaque: z.boolean().optional(),
  restless: z.boolean().optional(),
});
export type Fact = z.infer<typeof factSchema>;

function textsOf(role: string, element: ElementInfo | undefined): Fact[] {
  if (!element) return [];
  const { name, context, frameUrl, attributes, form } = element;
  const texts: [Fact['kind'], string | undefined][] = [
    ['target', name],
    ['context', context.heading],
    ['context', context.dialog],
    ['context', context.row.join(' · ')],
    ['address', frameUrl],
    ['address', attributes.href],
    ['address', attributes.formaction ?? form?.action],
  ];
  return texts.flatMap(([kind, value], at) => (value ? { id: `${role} ${at}`, kind, label: '', value } : []));
}

function valuesOf({ submission, form, value }: ElementInfo): Fact[] {
  if (!submission) {
    const key = hashText(JSON.stringify([form?.seal, form?.fields, value]));
    return [{ id: 'rest', kind: 'rest', label: '', value: '', key }];
  }
  const listed = submission.values.map(({ id, hidden, label, value, version, toggle, opaque, restless }): Fact => {
    return { id, kind: hidden ? 'hidden' : 'field', label, value, key: String(version), toggle, opaque, restless };
  });
  return [...listed, { id: 'rest', kind: 'rest', label: '', value: '', key: String(submission.unlisted.version) }];
}

function selectionOf({ selection }: ElementInfo): Fact[] {
  if (!selection) return [];
  const { count, items, seal } = selection;
  return [
    { id: 'selection', kind: 'selection', label: '', value: String(count), key: seal },
    ...items.map((value, at): Fact => ({ id: `item ${at}`, kind: 'item', label: '', value })),
  ];
}

export function factsOf({ target, onto }: TargetedCall): Fact[] {
  return [
    ...textsOf('target', target),
    ...textsOf('onto', onto),
    ...(target ? [...valuesOf(target), ...selectionOf(target)] : []),
  ];
}

export interface Difference {
  /** The newer one, or else the one that is gone. */
  fact: Fact;
  was: string;
  now: string;
}

export function differencesOf(before: Fact[], after: Fact[]): Difference[] {
  const [old, current] = [before, after].map((facts) => new Map(facts.map((fact) => [fact.id, fact])));
  return [...new Map([...(old ?? []), ...(current ?? [])]).values()].flatMap((fact) => {
    const [was, now] = [old?.get(fact.id), current?.get(fact.id)];
    const isSame = was?.value === now?.value && was?.key === now?.key;
    return isSame ? [] : { fact, was: was?.value ?? '', now: now?.value ?? '' };
  });
}
