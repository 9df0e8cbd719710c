// Markdown for answers. They quote pages, where `*`, `~`, `_` and `\` are data, so a mark counts as markup only where
// it can hardly be anything else. A mark that is shown by mistake costs little; a dropped one changes the answer.
import { Marked, type Token, Tokenizer, type TokenizerExtension, type Tokens } from 'marked';
import { escapeHtml } from '.';
import { UNTRUSTED_MARKDOWN } from './markdown';

export const LINKABLE = /^(?:https?:\/\/|mailto:)/i;

const CJK = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}`;
/** A letter or digit of a script that puts spaces between words. */
const SPACED = String.raw`(?![${CJK}])[\p{L}\p{N}]`;
/** What marked text may start with. After a masked name such as 张**, a comma follows. */
const OPENS = String.raw`(?=[\p{L}\p{N}\p{Sc}\p{So}\p{Ps}\p{Pi}"'${'`'}]|[-+#<>≈~±@][\p{L}\p{N}\p{Sc}])`;

const marks = (pattern: string): RegExp => new RegExp(pattern, 'u');
const inside = (mark: string, content: string): string =>
  `^${mark}${OPENS}(${content}{1,2000}?)(?<![\\s*~\\\\])${mark}`;

const IN_FORMULA = marks(`(?:${SPACED}|[*~/)])$`);
const CJK_BOLD = marks(String.raw`^\*\*(?=\p{L})[${CJK}]`);
const BOLD_ITALIC = marks(`${inside(String.raw`\*{3}`, '[^*\\n]')}(?!\\*|${SPACED})`);
// CommonMark refuses **注意：**价格, since it expects a space after the colon.
const BOLD = marks(`${inside(String.raw`\*\*`, String.raw`(?:(?!\*\*).)`)}(?!\\*|(?<![\\p{P}${CJK}]\\*\\*)${SPACED})`);
const STRUCK = marks(`${inside('~~', '[^~\\n]')}(?!~|${SPACED})`);
/** One star also multiplies in Chinese, as in 长*宽*高, so it needs a word's edge in every script. */
const ITALIC = marks(`${inside(String.raw`\*`, '[^*\\n]')}(?![*\\p{L}\\p{N}(])`);
const BEFORE_ITALIC = /(?:^|[\s\p{Ps}\p{Pi}"，。：；、])$/u;

const ESCAPE = /^\\([*_~`$#[\]])/;
const PATH_OR_PATTERN = /\w:\\|\\(?![*_~`$#[\]])/;
/** Chinese in an address starts a path segment or a value. Anywhere else it is the sentence going on. */
const ADDRESS = marks(String.raw`^(?:[!-;=?-~]|(?![${CJK}])[\p{L}\p{M}]|(?<=[^/]/[^/]+/|[=#])(?:(?=\p{L})[${CJK}])+)+`);

/** The source just before a token. */
function textBefore(tokens: Token[]): string {
  return tokens
    .slice(-4)
    .map(({ raw }) => raw.slice(-200))
    .join('');
}

const literal = (raw: string): Tokens.Text => ({ type: 'text', raw, text: raw });

const emphasis: TokenizerExtension = {
  name: 'emphasis',
  level: 'inline',
  tokenizer(source, tokens) {
    const [run] = /^(?:\*+|~+)/.exec(source) ?? [];
    if (!run) return undefined;
    const before = textBefore(tokens);
    const wrap = (type: string, pattern: RegExp, mark = ''): Tokens.Generic | undefined => {
      const [raw, text] = pattern.exec(source) ?? [];
      return raw ? { type, raw, tokens: this.lexer.inlineTokens(mark + text + mark) } : undefined;
    };
    if (IN_FORMULA.test(before) && !CJK_BOLD.test(source)) return literal(run);
    const italic = BEFORE_ITALIC.test(before) ? wrap('em', ITALIC) : undefined;
    return italic ?? wrap('strong', BOLD) ?? wrap('strong', BOLD_ITALIC, '*') ?? wrap('del', STRUCK) ?? literal(run);
  },
};

const backslash: TokenizerExtension = {
  name: 'backslash',
  level: 'inline',
  tokenizer(source, tokens) {
    if (!source.startsWith('\\')) return undefined;
    const [raw, text] = ESCAPE.exec(source) ?? [];
    const word = `${textBefore(tokens).split(/\s/).at(-1)}${/^\S{1,200}/.exec(source)}`;
    return raw && !PATH_OR_PATTERN.test(word) ? { type: 'escape', raw, text } : literal(raw ?? '\\');
  },
};

const exclamation: TokenizerExtension = {
  name: 'exclamation',
  level: 'inline',
  tokenizer: (source, tokens) => (source.startsWith('![') && /\S$/.test(textBefore(tokens)) ? literal('!') : undefined),
};

const never = (): undefined => undefined;

// In an override, `false` leaves the source to marked's own rule, and `undefined` says that the rule does not apply.
const marked = new Marked(UNTRUSTED_MARKDOWN, {
  extensions: [emphasis, backslash, exclamation],
  tokenizer: {
    emStrong: never,
    del: never,
    def: never,
    lheading: never,
    autolink: never,
    fences: (source) => (/^ *(`{3,})[\w+#-]* *\n[\s\S]*?\n *\1/.test(source) ? false : undefined),
    hr: (source) => (/^ *-{3,} *(?:\n|$)/.test(source) ? false : undefined),
    heading: (source) => (/^ *#+ +[^\s#](?!.*[ \t]#+ *(?:\n|$))/.test(source) ? false : undefined),
    blockquote: (source) => (/^ *> +[^\s\d\p{Sc}=>]/u.test(source) ? false : undefined),
    list: (source) => (/^ *(?:[-*]|(?!0\d)\d+[.)]) +\S/.test(source) ? false : undefined),
    link(source) {
      const link = Tokenizer.prototype.link.call(this, source);
      return link?.text && !link.title && LINKABLE.test(link.href) ? link : undefined;
    },
    url(source) {
      // Marked's own rule knows where a closing bracket or a full stop belongs to the sentence.
      const address = /^(?:https?:\/\/|www\.|[\w.+-]+@[\w-]+\.\w)/i.test(source) && ADDRESS.exec(source)?.[0];
      return address ? Tokenizer.prototype.url.call(this, address) : undefined;
    },
    table(source) {
      const table = Tokenizer.prototype.table.call(this, source);
      return (
        table && Object.assign(Tokenizer.prototype.table.call(this, widened(table.raw)) ?? table, { raw: table.raw })
      );
    },
  },
  renderer: {
    // An answer's own levels would break the outline of the panel.
    heading({ tokens }): string {
      return `<h3>${this.parser.parseInline(tokens)}</h3>`;
    },
    // Entities stay as they were written: `&copy=1` is part of an address.
    text: (token) =>
      'tokens' in token && token.tokens ? false : escapeHtml(token.type === 'text' ? token.raw : token.text),
    link({ href, text, raw, tokens }): string {
      return `<a href="${escapeHtml(href)}">${raw === text ? escapeHtml(text) : this.parser.parseInline(tokens)}</a>`;
    },
    // A browser would count 1, 2, 3 whatever numbers were written.
    listitem({ raw, tokens }): string {
      const number = /^\s*(\d+)/.exec(raw)?.[1];
      return `<li${number ? ` value="${number}"` : ''}>${this.parser.parse(tokens)}</li>`;
    },
  },
});

/** Markdown drops the cells that a row has beyond its header, so the header gets as many as the longest row. */
function widened(table: string): string {
  const [header = '', rule = '', ...rows] = table.split('\n');
  const open = (row: string): string =>
    row
      .trim()
      .replace(/^\|?/, '|')
      .replace(/(?<!\\)\|$/, '');
  const width = (row: string): number => open(row.replace(/\\./g, 'x')).split('|').length;
  const missing = rows.reduce((most, row) => Math.max(most, width(row) - width(header)), 0);
  if (!missing) return table;
  return [`${open(header)} ${'| '.repeat(missing)}|`, `${open(rule)}${'|-'.repeat(missing)}|`, ...rows].join('\n');
}

/** An answer as HTML, in which nothing that the answer wrote is an element of its own. */
export function answerToHtml(answer: string): string {
  return marked.parse(answer, { async: false });
}
