import { collapseSpaces } from '.';

/** Text that no Markdown viewer will take for markup. */
export function plainInMarkdown(text: string): string {
  return collapseSpaces(text).replace(/[\\`*_[\]<>|~#&]/g, '\\$&');
}
