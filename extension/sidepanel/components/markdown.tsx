import DOMPurify from 'dompurify';
import { Download } from 'lucide-preact';
import { type ComponentChildren, h, type VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { toCsv } from '../../../src/data/csv';
import { answerToHtml, LINKABLE } from '../../../src/text/answer-markdown';
import { t } from '../../messaging/i18n';
import { download } from '../download';
import { Button } from './button';

const ALLOWED = {
  ALLOWED_TAGS: 'p br hr h3 strong em del code pre blockquote ul ol li a table thead tbody tr th td'.split(' '),
  ALLOWED_ATTR: ['href', 'value', 'align'],
  ALLOWED_URI_REGEXP: LINKABLE,
  ADD_URI_SAFE_ATTR: ['value', 'align'],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};

/** Untrusted Markdown. Nothing in it can run or load; links open in a new tab. */
export function Markdown({ text }: { text: string }): VNode {
  const content = useMemo(
    () => childrenOf(DOMPurify.sanitize(answerToHtml(text), { ...ALLOWED, RETURN_DOM_FRAGMENT: true })),
    [text],
  );
  return <div class="markdown">{content}</div>;
}

function childrenOf(parent: Node | null): ComponentChildren {
  return [...(parent?.childNodes ?? [])].map((node) => (node instanceof Element ? toVNode(node) : node.textContent));
}

function toVNode(element: Element): ComponentChildren {
  const children = childrenOf(element);
  if (element instanceof HTMLAnchorElement)
    return element.href ? <Link href={element.href}>{children}</Link> : children;
  if (element instanceof HTMLTableElement) return <Table rows={cellsOf(element)}>{children}</Table>;
  return h(
    element.localName,
    Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
    children,
  );
}

/** CSV has no formatting, so what formatting says is written out. */
function cellsOf(table: HTMLTableElement): string[][] {
  for (const lineBreak of table.querySelectorAll('br')) lineBreak.replaceWith('\n');
  for (const struck of table.querySelectorAll('del')) struck.replaceWith('~~', ...struck.childNodes, '~~');
  for (const link of table.querySelectorAll('a[href]')) {
    const address = link.getAttribute('href');
    const isWrittenOut = ['', 'http://', 'mailto:'].some((scheme) => scheme + link.textContent === address);
    if (!isWrittenOut) link.after(` (${address})`);
  }
  return [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent ?? ''));
}

export function Link({ href, children }: { href: string; children: ComponentChildren }): VNode {
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

function Table({ rows, children }: { rows: string[][]; children: ComponentChildren }): VNode {
  return (
    <div class="table-block">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard. */}
      <div class="table-scroll" tabIndex={0}>
        <table>{children}</table>
      </div>
      <Button look="text" icon={Download} onClick={() => download('tabhand-table.csv', toCsv(rows))}>
        {t('panel_download_csv')}
      </Button>
    </div>
  );
}
