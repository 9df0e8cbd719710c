import type { MarkedExtension } from 'marked';
import { escapeHtml } from '.';

/** For Markdown from a model: raw HTML shows as the text it is, and an image becomes a link, so that nothing loads. */
export const UNTRUSTED_MARKDOWN: MarkedExtension = {
  breaks: true,
  tokenizer: { html: () => undefined, tag: () => undefined },
  // Table cells have no other way to break a line.
  extensions: [
    {
      name: 'br',
      level: 'inline',
      tokenizer: (source) => /^<br ?\/?>/i.exec(source)?.map((raw) => ({ type: 'br', raw }))[0],
    },
  ],
  renderer: {
    image: ({ href, text }) => `<a href="${escapeHtml(href)}">${escapeHtml(text || href)}</a>`,
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
  },
};
