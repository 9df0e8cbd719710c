export interface ElementLine {
  index: number;
  tag: string;
  name: string;
  /** All between the tag and the name. */
  states: string;
  line: string;
}

export type Matcher = string | RegExp;

interface ChatBody {
  messages: { role: string; content: string | { text?: string; image_url?: { url: string } }[] }[];
  tools?: unknown[];
  [field: string]: unknown;
}

const ELEMENT = /^\s*\*?\[(\d+)\]<([\w-]+)((?:[^>"]|"(?:[^"\\]|\\.)*")*)>(.*?)(?:<\/\2>.*)?$/;

export function elementsIn(text: string): ElementLine[] {
  return text.split('\n').flatMap((line) => {
    const [, index, tag, states, name] = ELEMENT.exec(line) ?? [];
    return tag ? [{ index: Number(index), tag, states: states.trim(), name, line }] : [];
  });
}

/** A request as the model gets it. It is all that a script may look at. */
export class ModelRequest {
  readonly body: ChatBody;
  /** The last user message. */
  readonly text: string;
  /** Its end, from the heading of the current state on. */
  readonly state: string;
  readonly history: string;
  readonly images: string[];
  readonly elements: ElementLine[];

  constructor(readonly raw: string) {
    this.body = JSON.parse(raw);
    const partsOf = ({ content }: ChatBody['messages'][number]) =>
      typeof content === 'string' ? [{ text: content }] : content;
    const last = this.body.messages.findLast(({ role }) => role === 'user');
    this.text = last
      ? partsOf(last)
          .map(({ text }) => text ?? '')
          .join('')
      : '';
    this.images = this.body.messages
      .flatMap(partsOf)
      .flatMap((part) => ('image_url' in part && part.image_url?.url) || []);
    const stateAt = Math.max(0, this.text.lastIndexOf('\n# Current state\n') + 1);
    const historyAt = this.text.indexOf('\n# History\n');
    this.state = this.text.slice(stateAt);
    this.history = historyAt < 0 ? '' : this.text.slice(historyAt + 1, stateAt).trim();
    this.elements = elementsIn(this.state);
  }

  /** What the history says of the latest step. */
  get lastStep() {
    return this.history.slice(this.history.lastIndexOf('\nStep ') + 1);
  }

  /** A string matches whole names or, failing that, parts of lines. A regular expression is tried on lines. */
  all(matcher: Matcher) {
    if (typeof matcher !== 'string') return this.elements.filter(({ line }) => matcher.test(line));
    const named = this.elements.filter(({ name }) => name === matcher);
    return named.length ? named : this.elements.filter(({ line }) => line.includes(matcher));
  }

  has(matcher: Matcher) {
    return this.all(matcher).length > 0;
  }

  index(matcher: Matcher, nth = 0) {
    const element = this.all(matcher).at(nth);
    if (!element) throw new Error(`No element matches ${matcher} in:\n${this.state}`);
    return element.index;
  }

  click(matcher: Matcher, nth = 0) {
    return { click_element: { index: this.index(matcher, nth) } };
  }

  type(matcher: Matcher, text: string) {
    return { input_text: { index: this.index(matcher), text } };
  }

  select(matcher: Matcher, text: string) {
    return { select_dropdown_option: { index: this.index(matcher), text } };
  }
}
