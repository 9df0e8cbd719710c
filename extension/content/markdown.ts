import { toMarkdown } from '../../src/dom/markdown';

// A second file, injected only for extraction, so that the steps of a run do not pay for it.
globalThis.tabhandMarkdown = toMarkdown;
