/** What the user can choose from: each label of the Encoding Standard, with its usual name. */
export const ENCODINGS: Record<string, string> = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16 LE',
  'utf-16be': 'UTF-16 BE',
  'windows-1252': 'Windows-1252 (Western)',
  gb18030: 'GB18030, GBK (简体中文)',
  big5: 'Big5 (繁體中文)',
  shift_jis: 'Shift JIS (日本語)',
  'euc-jp': 'EUC-JP (日本語)',
  'euc-kr': 'EUC-KR (한국어)',
  'windows-1250': 'Windows-1250 (Čeština, Magyar, Polski)',
  'iso-8859-2': 'ISO-8859-2 (Čeština, Magyar, Polski)',
  'windows-1251': 'Windows-1251 (Кириллица)',
  'koi8-r': 'KOI8-R (Кириллица)',
  'windows-1253': 'Windows-1253 (Ελληνικά)',
  'windows-1254': 'Windows-1254 (Türkçe)',
  'windows-1255': 'Windows-1255 (עברית)',
  'windows-1256': 'Windows-1256 (العربية)',
  'windows-1257': 'Windows-1257 (Eesti, Latviešu, Lietuvių)',
  'windows-1258': 'Windows-1258 (Tiếng Việt)',
  'windows-874': 'Windows-874 (ไทย)',
  'iso-8859-15': 'ISO-8859-15 (Western)',
  macintosh: 'Mac Roman (Western)',
};

/** The choice travels in the file's type. It is not named `charset`, which servers often get wrong. */
export function withEncoding(file: File, encoding: string): File {
  return new File([file], file.name, { type: `${mediaType(file) || 'text/plain'};encoding=${encoding}` });
}

export function chosenEncoding({ type }: Blob): string | undefined {
  return Object.keys(ENCODINGS).find((label) => type.endsWith(`;encoding=${label}`));
}

/** A file's type without the parameters that mean something only here. */
export function mediaType({ type }: Blob): string {
  return type.replace(/;.*/, '');
}
