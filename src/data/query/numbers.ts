// Numbers as people write them.

type DecimalMark = '.' | ',';

export interface WrittenNumber {
  /** Its value with each decimal mark that it can be read with: 1.234 has two. */
  values: Partial<Record<DecimalMark, number>>;
  /** A currency, a percent sign or a word beside it. */
  unit: string;
  /** What a letter such as the k of 1.2k multiplies it by. NaN if that is not certain. */
  factor?: number;
}

const CURRENCY_CODES = Intl.supportedValuesOf('currency').join('|');
const CURRENCY = String.raw`[A-Z]{0,3}\p{Sc}(?:[A-Z]{2})?|${CURRENCY_CODES}|RMB|Rs\.?|Rp\.?|kr\.?|Fr\.`;
const IS_CURRENCY = new RegExp(`^(?:${CURRENCY}|元|円|zł|Kč)$`, 'u');
const FACTORS: Record<string, number> = {
  k: 1e3,
  K: 1e3,
  千: 1e3,
  万: 1e4,
  M: 1e6,
  million: 1e6,
  亿: 1e8,
  bn: 1e9,
  billion: 1e9,
};
const FACTOR = String.raw`[千万亿]| ?(?:[kKM]|[mb]illion|[mb]n|Mio\.?|Mrd\.?|Tsd\.?)(?!\p{L})|[mbBw](?!\p{L})`;
const NUMBER = new RegExp(
  String.raw`^([-+])? ?(${CURRENCY})? ?([-+])?([.,]?\d(?:[\d.,' ]*\d)?)(?:[eE]([-+]\d+))?(?:[.,]-)?(${FACTOR})? ?(%|${CURRENCY}|°?[\p{L}/]{1,12}[23.]?)?(-)?$`,
  'u',
);
/** Digits in threes, or as in India, then the decimals. */
const DIGITS: Record<DecimalMark, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}([, '])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$/,
  ',': /^(\d*|[1-9]\d{0,2}([. '])\d{3}(?:\2\d{3})*)(?:,(\d+))?$/,
};
const PLAIN_INTEGER = /^-?[1-9]\d{0,14}$/;

/** Digits that name something, and that a number would not keep: 00123, +4915112345678, a long id. */
export function isIdentifier(text: string): boolean {
  return /^(?:0\d[\d ]*|\+\d[\d ]{6,}|\d{16,})$/.test(text);
}

export function isCurrency(unit: string): boolean {
  return IS_CURRENCY.test(unit);
}

export function readNumber(cell: string): WrittenNumber | undefined {
  if (PLAIN_INTEGER.test(cell)) return { values: { '.': Number(cell), ',': Number(cell) }, unit: '' };
  const text = cell
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[−–]/g, '-')
    .replaceAll('’', "'")
    .trim();
  // Accountants put a loss in brackets, with the currency inside or outside.
  const match = NUMBER.exec(text.replace(/^([^\d(+-]*)\(([^()]+)\)(\D*)$/, '-$1$2$3'));
  if (!match) return undefined;
  const [, outerSign, before, innerSign, digits = '', exponent = '0', factor, after, finalSign] = match;
  const signs = [outerSign, innerSign, finalSign].filter(Boolean);
  if (signs.length > 1) return undefined;
  const values: WrittenNumber['values'] = {};
  for (const mark of ['.', ','] as const) {
    const [, whole, , decimals = '0'] = DIGITS[mark].exec(digits) ?? [];
    if (whole !== undefined)
      values[mark] = Number(`${signs[0] ?? ''}0${whole.replace(/\D/g, '')}.${decimals}e${exponent}`);
  }
  // No country that puts one of these first has a decimal comma and three decimals.
  if (/^[$£¥₹]$/.test(before ?? '') && digits.includes(',') && values['.'] !== undefined) delete values[','];
  if (!Object.values(values).some(Number.isFinite)) return undefined;
  return {
    values,
    unit: [before, after].filter(Boolean).join(' '),
    factor: factor ? (FACTORS[factor.trim()] ?? Number.NaN) : undefined,
  };
}

/** Without the noise of binary fractions: 0.3, not 0.30000000000000004. */
export function withoutNoise(value: number): number {
  if (Number.isInteger(value)) return value;
  // A difference keeps the noise of its larger operands.
  const short = Number(value.toFixed(6));
  return short !== 0 && Math.abs(short - value) < 1e-10 ? short : Number(value.toPrecision(15));
}
