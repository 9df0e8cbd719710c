import TurndownService from 'turndown';

function isDataTable(table: Element | null): boolean {
  return table !== null && !table.querySelector('table,h1,h2,h3,pre');
}

function inDataTable(...tags: string[]): (node: HTMLElement) => boolean {
  return (node) => tags.includes(node.localName) && isDataTable(node.closest('table'));
}

function spanOf(cell: Element): number {
  return Math.min(20, Number(cell.getAttribute('colspan')) || 1);
}

export function toMarkdown(root: HTMLElement): string {
  const service = new TurndownService({ headingStyle: 'atx', bulletListMarker: '-', codeBlockStyle: 'fenced' });
  // A model reads it and nothing renders it, so backslashes would only corrupt names and numbers.
  service.escape = (text) => text;
  const cell = (content: string, node: Element): string =>
    ` ${content.replace(/\s+/g, ' ').replaceAll('|', '\\|').trim()}${' |'.repeat(spanOf(node))}`;
  service.addRule('row', {
    filter: inDataTable('tr'),
    replacement: (_content, row) => {
      // Turndown passes over empty cells, which would shift the columns.
      const cells = [...row.querySelectorAll<HTMLElement>('td,th')];
      const line = cells.map((node) =>
        cell(node.childElementCount > 0 ? service.turndown(node) : (node.textContent ?? ''), node),
      );
      const columns = cells.reduce((sum, node) => sum + spanOf(node), 0);
      const first = row.closest('table')?.querySelector('tr') === row;
      return `\n|${line.join('')}${first ? `\n|${' --- |'.repeat(columns)}` : ''}\n`;
    },
  });
  service.addRule('code', {
    filter: 'pre',
    replacement: (_content, node) => `\n\n\`\`\`\n${node.textContent?.trimEnd()}\n\`\`\`\n\n`,
  });
  return service.turndown(root);
}
