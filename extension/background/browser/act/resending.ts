import { toBase64 } from '../../../../src/base64';
import type { OutgoingRequest } from '../../../../src/page/outgoing-request';
import { failure, ok, type Result } from '../../../../src/result';
import { evaluatorIn } from '../cdp/page';
import { settle } from './settle';
import type { TabAction } from './tab-action';

const ANSWER_MS = 20_000;

/** Runs in the page, so it may use nothing of this file. The browser adds cookies and origin as it did the first time. */
async function fetchInPage(url: string, init: RequestInit, base64: string): Promise<void> {
  const body = base64 ? Uint8Array.from(atob(base64), (char) => char.charCodeAt(0)) : undefined;
  // An answer that the page may not read is still one that the debugger sees.
  await fetch(url, { ...init, body }).catch(() => {});
}

/** Runs in the page too. A form that holds a field named "submit" has no method of that name. */
function submitInPage(url: string, fields: [string, string][], enctype: string): void {
  const form = Object.assign(document.createElement('form'), { action: url, method: 'post', enctype, hidden: true });
  for (const [name, value] of fields)
    form.append(Object.assign(document.createElement('input'), { type: 'hidden', name, value }));
  document.documentElement.append(form);
  HTMLFormElement.prototype.submit.call(form);
}

async function scriptFor({ type, url, method, headers, body }: OutgoingRequest): Promise<string | undefined> {
  const call = <Args extends unknown[]>(run: (...args: Args) => unknown, ...args: Args): string =>
    `(${run})(...${JSON.stringify(args)})`;
  if (!body) return undefined;
  if (type !== 'form') {
    const own = Object.entries(headers).filter(([name]) => !/^(user-agent|sec-.*|referer|origin|cookie)$/.test(name));
    const credentials = headers.cookie ? 'include' : 'omit';
    return call(fetchInPage, url, { method, headers: own, credentials }, toBase64(body));
  }
  const data = await new Response(body, { headers }).formData().catch(() => undefined);
  const fields = [...(data ?? [])].flatMap(([name, value]): [string, string][] =>
    typeof value === 'string' ? [[name, value]] : [],
  );
  // A form in another encoding would arrive garbled.
  if (!data || fields.flat().some((text) => text.includes('\ufffd'))) return undefined;
  return call(submitInPage, url, fields, headers['content-type']?.split(';')[0] ?? '');
}

/** Sends a stopped request from the frame that made it, out of reach of the page's own scripts. */
export async function resend(action: TabAction, request: OutgoingRequest): Promise<Result<unknown>> {
  const { tab, signal } = action;
  const { tabId } = request.source;
  const expression = await scriptFor(request);
  if (!expression) return failure('unavailable', 'its content cannot be sent again; do the action once more');
  const allowed = action.checkSite(request.pageUrl);
  if (!allowed.ok) return allowed;
  if (tabId !== tab.id) return failure('unavailable', `it belongs to tab ${tabId}; do the action there once more`);
  const evaluate = await evaluatorIn(tab.cdp, request.source, signal);
  if (!evaluate) return failure('gone', 'the frame that made it is gone; do the action once more');
  await action.call(action.top, 'watch', [false]);
  await tab.whileResponsive(evaluate(expression, ANSWER_MS));
  if (request.type === 'form') await tab.waitWhile(() => !action.hasLeftPage, 1000, signal);
  return ok(await settle(action, 'nothing'));
}
