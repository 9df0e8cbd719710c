import { Marked, type Token, type Tokens } from 'marked';
import { escapeHtml } from '../text';
import { UNTRUSTED_MARKDOWN } from '../text/markdown';
import { isSafeLink } from '../url';
import type { Formatting } from './field-content';

/** Markdown as an editor is given it. */
export interface RichInput {
  html: string;
  /** What it says, without marks. */
  text: string;
  formatting: Formatting[];
  /** The addresses of its links. */
  links: string[];
  /** It is a part of one paragraph. */
  inline: boolean;
}

const FORMATTING: Record<string, Formatting> = {
  heading: 'heading',
  list: 'list',
  blockquote: 'quote',
  link: 'link',
  strong: 'bold',
  em: 'italic',
  del: 'strikethrough',
  codespan: 'code',
};

const marked = new Marked(UNTRUSTED_MARKDOWN, {
  // The marks in "1~2, 3~5" and "30*20*10" are text. `false` leaves the source to marked's own rule.
  tokenizer: {
    del: (source) => (source.startsWith('~~') ? false : undefined),
    emStrong: (source, _masked, before = '') => (/^\d\*\d/.test(before + source) ? undefined : false),
  },
  renderer: {
    // Entities stay as they were written, so that the text can be compared afterwards.
    text: (token) => ('tokens' in token && token.tokens ? false : escapeHtml(token.text)),
    link({ href, tokens }): string {
      const words = this.parser.parseInline(tokens);
      return isSafeLink(href) ? `<a href="${escapeHtml(href)}">${words}</a>` : words;
    },
    image: ({ href, text }) => (isSafeLink(href) ? false : escapeHtml(text || href)),
  },
});

function childrenOf(token: Token): Token[] | undefined {
  if (token.type === 'list') return token.items;
  if (token.type !== 'table') return 'tokens' in token && token.type !== 'image' ? token.tokens : undefined;
  const { header, rows } = token as Tokens.Table;
  return [header, ...rows].flat().map(({ text, tokens }) => ({ type: 'paragraph', raw: text, text, tokens }));
}

function textOf(token: Token): string {
  if (token.type === 'image') return token.text || token.href;
  if (token.type === 'checkbox') return token.checked ? '☑ ' : '☐ ';
  const text = childrenOf(token)?.map(textOf).join('') ?? ('text' in token ? token.text : '');
  return /^(paragraph|heading|list_item|code|br)$/.test(token.type)
    ? `${text}\n`
    : token.type === 'list'
      ? `\n${text}`
      : text;
}

export function richInputOf(markdown: string): RichInput {
  const tokens = marked.lexer(markdown).filter(({ type }) => type !== 'space' && type !== 'def');
  const formatting = new Set<Formatting>();
  const links: string[] = [];
  marked.walkTokens(tokens, (token) => {
    if (token.type === 'link' && isSafeLink(token.href)) links.push(token.href);
    const kind = FORMATTING[token.type];
    if (kind && (token.type !== 'link' || isSafeLink(token.href))) formatting.add(kind);
  });
  const inline = tokens.length === 1 && tokens[0]?.type === 'paragraph';
  const html = marked.parser(tokens).trim();
  return {
    // Editors take the white space between blocks for text.
    html: inline ? html.slice('<p>'.length, -'</p>'.length) : html.replace(/(?<=>)\n(?=<)/g, ''),
    text: tokens.map(textOf).join('').trim(),
    formatting: [...formatting],
    links,
    inline,
  };
}
