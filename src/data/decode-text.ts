import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { chardet } from 'jschardet';

/**
 * The detector's names, with their labels in the Encoding Standard.
 * Each further candidate gets some Western or Chinese file of a few rows misread, so the others are the user's to choose.
 */
const LABELS: Record<string, string> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  cp1252: 'windows-1252',
  gb18030: 'gb18030',
};

export function decodeText(bytes: Uint8Array, chosen?: string): { text: string; encoding?: string } {
  const options = { includeEncodings: Object.keys(LABELS), compatNames: false, maxBytes: bytes.length + 1 };
  const encoding = chosen ?? LABELS[String(chardet.detect(bytes, options).encoding)];
  return { text: legacyHookDecode(bytes, encoding), encoding };
}
