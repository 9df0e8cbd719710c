// A recorded query's values are its literals. Its names and keywords never vary.
import type { Span } from '../text/words';
import type { Template, Values } from './routine';
import { spell } from './template';

const TOKEN = /"[^"]*"|`[^`]*`|\[[^\]]*\]|'((?:[^']|'')*)'|(?<![\p{L}\p{N}_.])(\d+(?:\.\d+)?)/gu;

/** Without their quotes. */
export function literalsIn(sql: string): (Span & { text: string; isString: boolean })[] {
  return [...sql.matchAll(TOKEN)].flatMap(({ 1: string, 2: number, index }) => {
    const [text, isString] = [string ?? number, string !== undefined];
    const start = index + Number(isString);
    return text ? { start, end: start + text.length, text, isString } : [];
  });
}

/** A value stays one value, whatever is in it. */
export function fillSql(template: Template, values: Values): string {
  return template.reduce<string>((sql, part) => {
    if (typeof part === 'string') return sql + part;
    const value = spell(part, values).replaceAll("'", "''");
    const isInString = sql.replace(TOKEN, '').includes("'");
    return sql + (isInString || /^\d+(\.\d+)?$/.test(value) ? value : `'${value}'`);
  }, '');
}
