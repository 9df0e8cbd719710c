import TurndownService from 'turndown';
import { CELL_LINE_BREAK, escapeBorders } from '../page/cells';
import { restoreSpaces, spellOut } from '../text/typography';

/** A table with headers holds data, whatever is in its cells. Others may only lay out the page. */
function isLayout(table: Element | null): boolean {
  if (!table) return false;
  const rows = [...table.querySelectorAll('tr')].filter((row) => row.closest('table') === table);
  if (rows.some((row) => row.querySelector(':scope>[scope]'))) return false;
  return table.querySelector(rows.length > 1 ? 'table,h1,h2' : 'table,h1,h2,h3,pre') !== null;
}

/** The text of preformatted markup, which may hold its lines in blocks. */
function codeOf(node: Node): string {
  if (!(node instanceof Element)) return node.textContent ?? '';
  if (node.localName === 'br') return '\n';
  const inner = node.getAttribute(node.localName === 'img' ? 'alt' : 'value') ?? '';
  const text = [...node.childNodes].reduce(
    (sum, child) => (/^(DIV|P|LI|TR)$/.test(child.nodeName) ? ended(ended(sum) + codeOf(child)) : sum + codeOf(child)),
    '',
  );
  return node.localName === 'td' ? `${text} ` : inner && text ? `${inner} ${text}` : inner + text;
}

function ended(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}

export function toMarkdown(root: HTMLElement): string {
  const service = new TurndownService({ headingStyle: 'atx', emDelimiter: '*' });
  // A model reads it and nothing renders it, so backslashes would only corrupt names and numbers.
  service.escape = (text) => text;
  const layouts = new Map<Element | null, boolean>();
  const inDataTable = (node: Element): boolean => {
    const table = node.closest('table');
    if (!layouts.has(table)) layouts.set(table, isLayout(table));
    return !layouts.get(table);
  };
  const cellText = (cell: HTMLElement): string => {
    const text = cell.childElementCount > 0 ? service.turndown(cell) : cell.textContent;
    const lines = text.split('\n').filter((line) => !/^\s*$|^`{3,}$/.test(line));
    return escapeBorders(lines.map((line) => line.trimEnd()).join(CELL_LINE_BREAK));
  };
  service.addRule('row', {
    filter: (node) => node.localName === 'tr' && inDataTable(node),
    replacement: (_content, row) => {
      // Turndown passes over empty cells, which would shift the columns.
      const cells = [...row.querySelectorAll<HTMLElement>(':scope>td')];
      const outside = [...row.childNodes].flatMap((node) => (node.nodeName === 'TD' ? [] : codeOf(node).trim() || []));
      const texts = [...cells.map(cellText), ...outside.map(escapeBorders)];
      const first = row.closest('table')?.querySelector('tr') === row;
      return `\n|${texts.map((text) => ` ${text} |`).join('')}${first ? `\n|${' --- |'.repeat(texts.length)}` : ''}\n`;
    },
  });
  service.addRule('item', {
    filter: 'li',
    replacement: (content, item) =>
      `${item.getAttribute('value') ?? '-'} ${content.trim().replaceAll('\n', '\n    ')}\n`,
  });
  service.addRule('code', {
    filter: 'pre',
    replacement: (_content, node) => {
      const code = codeOf(node).replace(/\n$/, '');
      const fence = (code.match(/`{3,}/g) ?? []).reduce(
        (own, inner) => (inner.length < own.length ? own : `${inner}\``),
        '```',
      );
      return `\n\n${fence}\n${code}\n${fence}\n\n`;
    },
  });
  service.addRule('value', {
    filter: 'input',
    replacement: (_content, field) => {
      const value = field.getAttribute('value') ?? '';
      return value === value.trim() ? value : JSON.stringify(value);
    },
  });
  service.addRule('image', {
    filter: 'img',
    replacement: (_content, image) => `![${image.getAttribute('alt')}](${image.getAttribute('src')})`,
  });
  return restoreSpaces(spellOut(service.turndown(root)));
}
