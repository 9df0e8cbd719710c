/**
 * Decodes UTF-8 or UTF-16, with or without a byte order mark, GB18030 or Windows-1252.
 * Statistical detectors such as chardet and jschardet misread files of a few rows.
 */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return new TextDecoder('utf-16le').decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return new TextDecoder('utf-16be').decode(bytes);
  const utf8 = strictly('utf-8', bytes);
  if (utf8 !== undefined) return utf8;
  // An accented letter and the letter after it often make a valid GB18030 pair, but Chinese text has runs of high bytes.
  const hasRuns = bytes.some((byte, at) => byte > 0x7f && (bytes[at + 1] ?? 0) > 0x7f && (bytes[at + 2] ?? 0) > 0x7f);
  return (hasRuns && strictly('gb18030', bytes)) || new TextDecoder('windows-1252').decode(bytes);
}

function strictly(encoding: string, bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** The text of a run's file, in the encoding that the user chose for it, if any. */
export async function readText(file: Blob): Promise<string> {
  return decodeText(new Uint8Array(await file.arrayBuffer()));
}
