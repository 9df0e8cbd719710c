import punycode from 'punycode.js';
import { fromBase64 } from '../base64';

const MAX_DEPTH = 3;
const utf8 = new TextDecoder();

function fromHex(digits: string): string {
  return utf8.decode(Uint8Array.from(digits.match(/[0-9a-f]{2}/gi) ?? [], (pair) => Number.parseInt(pair, 16)));
}

function fromAnyBase64(run: string): string {
  const whole = run.length % 4 === 1 ? run.slice(0, -1) : run;
  return utf8.decode(fromBase64(whole.padEnd(Math.ceil(whole.length / 4) * 4, '=')));
}

/** Never throws, unlike `decodeURIComponent`. */
export function percentDecode(text: string): string {
  return text.replace(/(?:%[0-9a-f]{2})+/gi, fromHex);
}

function fromPunycode(text: string): string {
  return text.replace(/xn--([a-z0-9-]+)/g, (label, encoded: string) => {
    try {
      return punycode.decode(encoded);
    } catch {
      return label;
    }
  });
}

function decodeOnce(text: string): string[] {
  // A host name's labels hold 63 characters each, so a long value is split at dots.
  const joined = `${text} ${text.replaceAll('.', '')}`;
  const base64Runs = new Set(joined.match(/[\w+/-]{6,}/g));
  const hexRuns = new Set(joined.match(/[0-9a-f]{8,}|(?:[0-9a-f]{2}[ :-]){3,}[0-9a-f]{2}/gi));
  const decoded = [
    ...[...base64Runs].flatMap((run) => [0, 1, 2, 3].map((skip) => fromAnyBase64(run.slice(skip)))),
    ...[...hexRuns].flatMap((run) => [fromHex(run), fromHex(run.slice(1))]),
  ];
  const readable = decoded.flatMap((candidate) => candidate.match(/[^\p{Cc}\ufffd]{4,}/gu) ?? []);
  return [percentDecode(text), fromPunycode(text), ...readable];
}

/** The text itself, and whatever readable text it holds percent-, punycode-, base64- or hex-encoded, in up to three layers. */
export function decodingsOf(text: string): string[] {
  const found = new Set([text]);
  let layer = [text];
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    layer = [...new Set(layer.flatMap(decodeOnce))].filter((candidate) => !found.has(candidate));
    for (const candidate of layer) found.add(candidate);
  }
  return [...found];
}
