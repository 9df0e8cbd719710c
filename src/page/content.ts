import { collapseSpaces } from '../text';
import { defuse } from './render';
import type { Line } from './snapshot';

/** What a page says, without indexes, markup or our notes. Routines are recorded from it and checked against it. */
export interface PageContent {
  /** One entry for each line, table cell and control name. What was typed into a field is left out. */
  texts: string[];
  /** `invalid` is the field's validation message, which may be empty. */
  controls: { tag: string; name: string; value?: string; invalid?: string }[];
}

export const NO_CONTENT: PageContent = { texts: [], controls: [] };

export function splitIntoTexts(lines: string[]): string[] {
  return lines.flatMap((line) => line.split(/\n| \| /).map(collapseSpaces)).filter(Boolean);
}

export function contentOf(lines: Line[]): PageContent {
  const shown = lines.filter(({ kind }) => kind === 'text' || kind === 'control');
  const controls = lines
    .filter((line) => line.kind === 'control')
    .map(({ tag, text, states: { value, invalid } }) => ({
      tag,
      name: defuse(text),
      ...(typeof value === 'string' && { value }),
      ...(invalid !== undefined && { invalid: invalid === true ? '' : invalid }),
    }));
  return { texts: splitIntoTexts(shown.map(({ text }) => defuse(text))), controls };
}
