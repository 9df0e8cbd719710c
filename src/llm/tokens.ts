/** A cautious count without a tokenizer: ASCII runs at about 3.5 characters a token, other scripts at about one. */
export function estimateTokens(text: string): number {
  return Math.ceil(fractionalTokens(text));
}

/** Not rounded, so that the pieces of a text add up to the whole. */
export function fractionalTokens(text: string): number {
  let wide = 0;
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) > 0x7f) wide++;
  return (text.length - wide) / 3.5 + wide;
}
