export function collapseSpaces(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Cuts to `limit` characters and marks the cut, never between the halves of a surrogate pair. */
export function truncate(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, Math.max(0, limit - 1)).replace(/[\ud800-\udbff]$/, '')}…`;
}
