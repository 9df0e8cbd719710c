import { CSRF_NAME, METHOD_OVERRIDE, OPERATION_PARAMETER, VOLATILE_NAME } from '../../lexicon/requests';
import { isWrite } from '../../page/effects';
import type { OutgoingRequest } from '../../page/outgoing-request';
import { hashText, truncate } from '../../text';
import { foldIdentifier } from '../../text/fold-label';
import { pathnameOf, withoutQuery } from '../../url';
import { type Parameter, parametersOf } from './parameters';

/** What a request says of itself. */
export interface Write {
  request: OutgoingRequest;
  /** After an override such as `_method=DELETE`. */
  method: string;
  /** What it is for, where the address does not say: `action=move`, or the fields of a GraphQL mutation. */
  operations: string[];
  isMutation: boolean;
  hasCsrfToken: boolean;
  /** Without tokens, clocks and counters. */
  parameters: Parameter[];
  /** The same for any record and any values: `POST /issues/* move`. Users allow these, so settings store them. */
  kind: string;
  /** The same for the same request sent again. */
  signature: string;
  /** The same also if the page has made up new ids for it. */
  looseSignature: string;
}

const GRAPHQL_PARAMETER = /^(\d+\.)?query$/;
const GRAPHQL_START = /^\s*(\{\s*\w|(query|mutation|subscription|fragment)\b[^{]*\{)/;
const GRAPHQL_TEXT = /"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|#.*/g;
const RANDOM = /^(?=.*\d)(?=.*[a-z])[\w+/=-]{10,}$|^0\.\d{8,}$/i;
/** A clock's reading lies this close to ours. */
const CLOCK_MS = 10 * 60_000;

/** The top-level fields of the document's mutations. Undefined if it is no GraphQL. */
function mutationsIn(text: string): string[] | undefined {
  const document = text.replace(GRAPHQL_TEXT, ' ');
  if (!GRAPHQL_START.test(document)) return undefined;
  const fields: string[] = [];
  let [depth, brackets, mutates] = [0, 0, false];
  for (const [token] of document.matchAll(/[{}()]|[@$]?\w+(\s*:)?/g)) {
    if (token === '(' || token === ')') brackets += token === '(' ? 1 : -1;
    else if (brackets > 0) continue;
    else if (token === '{' || token === '}') depth += token === '{' ? 1 : -1;
    else if (depth === 0) mutates ||= token === 'mutation';
    else if (mutates && depth === 1 && /^\w+$/.test(token)) fields.push(token);
    if (token === '}' && depth === 0) mutates = false;
  }
  return fields;
}

function isClock(value: string): boolean {
  const time = /^\d{4}-\d\d-\d\dT.*\dZ$/.test(value) ? Date.parse(value) : Number(value);
  return [time, time * 1000].some((ms) => Math.abs(ms - Date.now()) < CLOCK_MS);
}

function pathPattern(url: string): string {
  const segments = pathnameOf(url)
    .replace(/;[^/]*/g, '')
    .split('/');
  return segments.map((segment) => (/\d/.test(segment) && !/^v\d+$/.test(segment) ? '*' : segment)).join('/');
}

/** Undefined for a request that only reads, by its method or as a GraphQL query. */
export function writeOf(request: OutgoingRequest): Write | undefined {
  const all = parametersOf(request);
  const named = [...Object.entries(request.headers), ...all];
  const override = named.find(([name, value]) => METHOD_OVERRIDE.test(name) && /^(put|patch|delete)$/i.test(value));
  const method = (override?.[1] ?? request.method).toUpperCase();
  if (!isWrite({ method })) return undefined;

  const documents = all.filter(([name]) => GRAPHQL_PARAMETER.test(name)).map(([, text]) => mutationsIn(text));
  const isQuery = documents.length > 0 && documents.every((fields) => fields?.length === 0);
  // A form that saves a query's text has other fields, and a batch may also name stored operations.
  const isOnlyGraphql = all.every(([name]) =>
    /^(\d+\.)?(query|operationName|variables|extensions|opname)\b/.test(name),
  );
  const hasUnread = all.some(
    ([name]) => /^\d+\./.test(name) && !all.some(([other]) => other === `${Number.parseInt(name, 10)}.query`),
  );
  if (method === 'POST' && isQuery && isOnlyGraphql && !hasUnread) return undefined;

  const mutations = documents.flatMap((fields) => fields ?? []);
  const isOperation = ([name, value]: Parameter): boolean =>
    (OPERATION_PARAMETER.test(name) || (name === 'operationName' && !mutations.length)) &&
    /^[a-z][\w./-]{0,60}$/i.test(value) &&
    !METHOD_OVERRIDE.test(name);
  const operations = [...new Set([...mutations, ...all.filter(isOperation).map(([, value]) => value)])];
  const isRpc = all.some(([name]) => name === 'jsonrpc');
  const parameters = all.filter(
    ([name, value]) =>
      !(CSRF_NAME.test(name) || VOLATILE_NAME.test(foldIdentifier(name)) || isClock(value) || (isRpc && name === 'id')),
  );
  const sign = (values: Parameter[]): string => hashText(JSON.stringify([method, withoutQuery(request.url), values]));
  return {
    request,
    method,
    operations,
    isMutation: mutations.length > 0,
    hasCsrfToken: named.some(([name, value]) => value !== '' && CSRF_NAME.test(name)),
    parameters,
    kind: truncate([method, pathPattern(request.url), ...operations].join(' '), 300),
    signature: sign(parameters),
    looseSignature: sign(parameters.map(([name, value]) => [name, RANDOM.test(value) ? '' : value])),
  };
}
