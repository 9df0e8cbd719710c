import type { OutgoingRequest } from '../../page/outgoing-request';

export type Parameter = [name: string, value: string];

const MULTIPART_HEAD = /^\r\nContent-Disposition: form-data; name="([^"]*)"(?:; filename="([^"]*)")?.*?\r\n\r\n/is;
const URL_ENCODED = /^[^\s=&]+=[^\s&]*(&[^\s&]*)*$/;
const DEEPEST = 32;

function flatten(value: unknown, name: string, depth = 0): Parameter[] {
  if (typeof value !== 'object' || value === null) return [[name, String(value)]];
  if (depth > DEEPEST) return [[name, '…']];
  return Object.entries(value).flatMap(([key, inner]) => flatten(inner, name ? `${name}.${key}` : key, depth + 1));
}

function fromJson(text: string): Parameter[] | undefined {
  try {
    return /^\s*[[{]/.test(text) ? flatten(JSON.parse(text), '') : undefined;
  } catch {
    return undefined;
  }
}

// `Response.formData` would do this, but only asynchronously, and a request cannot be held meanwhile.
function fromMultipart(text: string, boundary: string): Parameter[] {
  return text.split(`--${boundary}`).flatMap((part): Parameter[] => {
    const [head, name = '', fileName] = MULTIPART_HEAD.exec(part) ?? [];
    return head ? [[name, fileName ?? part.slice(head.length, -2)]] : [];
  });
}

function fromBody({ body, headers }: Pick<OutgoingRequest, 'body' | 'headers'>): Parameter[] {
  const text = new TextDecoder().decode(body);
  if (!text) return [];
  const type = headers['content-type'] ?? '';
  const boundary = /boundary="?([^";]+)/i.exec(type)?.[1];
  if (boundary) return fromMultipart(text, boundary);
  const isForm = type.includes('urlencoded') || URL_ENCODED.test(text);
  return fromJson(text) ?? (isForm ? [...new URLSearchParams(text)] : [['', text]]);
}

/** All that a request sends in its query and its body. Nested JSON gets names such as `items.0.price`. */
export function parametersOf(request: Pick<OutgoingRequest, 'url' | 'body' | 'headers'>): Parameter[] {
  return [...(URL.parse(request.url)?.searchParams ?? []), ...fromBody(request)];
}
