import { collapseSpaces } from '../text';
import { defuse } from './render';
import { MASK, type MapLine, type PageLines, type PageMap, type PageRecords, type SourcedText } from './snapshot';

/** What a page says, without indexes, markup or our notes. Routines are recorded from it and checked against it. */
export interface PageContent extends Partial<PageRecords> {
  /** One entry for each line, table cell and control name. What was typed into a field is left out. */
  texts: string[];
  /** `invalid` is the field's validation message, which may be empty. */
  controls: { tag: string; name: string; value?: string; checked?: boolean; disabled?: boolean; invalid?: string }[];
}

export const NO_CONTENT: PageContent = { texts: [], controls: [] };

type Redact = (text: string) => string;

/** Secrets are redacted before the split, since one may span lines or cells. */
export function splitIntoTexts(lines: string[], redact: Redact = (text) => text): string[] {
  return redact(lines.join('\n'))
    .split(/\n| \| | <br> /)
    .map(collapseSpaces)
    .filter(Boolean);
}

/** With the titles of dialogs and the headings off screen, where an error may stand. */
export function contentOf(
  { lines = [], above, below, records }: Partial<Pick<PageMap, 'lines' | 'above' | 'below' | 'records'>> = {},
  redact?: Redact,
): PageContent {
  const own = lines.map((line) => (line.kind === 'frame' ? '' : line.kind === 'note' ? (line.title ?? '') : line.text));
  const controls = lines
    .filter((line) => line.kind === 'control')
    .map(({ tag, text, states: { value, checked, disabled, invalid } }) => ({
      tag,
      name: defuse(text),
      ...(typeof value === 'string' && { value }),
      ...(checked === true && { checked }),
      ...(disabled === true && { disabled }),
      ...(invalid !== undefined && { invalid: invalid === true ? '' : invalid }),
    }));
  const texts = [...(above?.landmarks ?? []), ...own, ...(below?.landmarks ?? [])];
  return {
    texts: splitIntoTexts(texts.map(defuse), redact),
    controls,
    ...(records && withoutSecrets(records, redact)),
  };
}

/** A row is masked if a secret spans its cells, where no single one would show it. */
function withoutSecrets({ rows, messages }: PageRecords, redact: Redact = (text) => text): PageRecords {
  const isWhole = (cells: string[]): boolean => redact(cells.join('\n')) === cells.map(redact).join('\n');
  return {
    rows: rows.map((row) => (isWhole(row.cells) ? row : { ...row, cells: row.cells.map(() => MASK) })),
    messages,
  };
}

/** Every string that a line shows, without its index and markup. */
function wordsOn(line: MapLine): string {
  const more = line.kind === 'control' ? Object.values(line.states) : [];
  const [column, selected] = line.kind === 'text' || line.kind === 'note' ? [line.column, line.selection?.text] : [];
  return defuse([column, line.text, selected, ...more].filter((part) => typeof part === 'string').join(' '));
}

/** All that the lines show, by the document that they stand in. */
export function sourcedTextsOf({ url, lines }: PageLines): SourcedText[] {
  return Array.from(
    Map.groupBy(lines, ({ frameUrl }) => frameUrl ?? url),
    ([url, own]) => ({ url, text: own.map(wordsOn).join('\n') }),
  );
}
