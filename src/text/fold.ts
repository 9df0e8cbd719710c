import { collapseSpaces } from '.';

/** Equal for texts that differ only in case, character width or spacing. Use this one unless a variant says why not. */
export function fold(text: string): string {
  return collapseSpaces(text.normalize('NFKC').toLowerCase());
}

/** Also ignores accents and curly apostrophes, which people leave out when they type a name: "Cote d'Ivoire". */
export function foldAccents(text: string): string {
  return fold(text.normalize('NFKD').replace(/\p{M}/gu, '').replace(/[‘’]/g, "'"));
}

/** Also drops spaces and punctuation, for a value that may be written with any separators: "(555) 01-00". */
export function foldSeparators(text: string): string {
  return fold(text).replace(/[^\p{L}\p{N}\p{M}]+/gu, '');
}
