// A recorded query's values are its literals. Its names and keywords never vary.
import type { Span } from '../text/words';
import { spell } from './template';
import type { Template, Values } from './variable';

const TOKEN = /"[^"]*"|`[^`]*`|\[[^\]]*\]|'((?:[^']|'')*)'|(?<![\p{L}\p{N}_.])(\d+(?:\.\d+)?)/gu;

/** Without their quotes. */
export function literalsIn(sql: string): (Span & { text: string; isString: boolean })[] {
  return [...sql.matchAll(TOKEN)].flatMap(({ 1: string, 2: number, index }) => {
    const [text, isString] = [string ?? number, string !== undefined];
    const start = index + Number(isString);
    return text ? { start, end: start + text.length, text, isString } : [];
  });
}

/** A value stays one value, whatever is in it. `typed`: only a slot for a number gives one, and as a REAL, so that 5 / 2 is 2.5. */
export function fillSql(template: Template, values: Values, { typed = false } = {}): string {
  return template.reduce<string>((sql, part) => {
    if (typeof part === 'string') return sql + part;
    const value = spell(part, values).replaceAll("'", "''");
    const isInString = sql.replace(TOKEN, '').includes("'");
    if (typed && !isInString)
      return sql + (part.number && /^-?\d+(\.\d+)?$/.test(value) ? `CAST(${value} AS REAL)` : `'${value}'`);
    return sql + (isInString || /^\d+(\.\d+)?$/.test(value) ? value : `'${value}'`);
  }, '');
}
