import browser, { type Runtime } from 'webextension-polyfill';
import { notice } from '../../src/notice';
import { fail, ok, type Result } from '../../src/result';
import { describeIssues, z } from '../../src/zod';
import { type ControlFields, type ControlType, controlSchemas } from '../messaging/control';
import { word } from '../messaging/i18n';
import { controlHandlers } from './control-handlers';
import { noticeOf, Refusal } from './refusal';

const envelopeSchema = z.object({ type: z.keyof(z.object(controlSchemas)) });

export function listenForControl(started: Promise<unknown>): void {
  browser.runtime.onMessage.addListener((message: unknown, sender: Runtime.MessageSender) => {
    if (isOwnPage(sender)) return answer(message, started);
    // A content script lives in a page's process, so a page that breaks into it must gain nothing.
    return envelopeSchema.safeParse(message).success
      ? Promise.resolve(fail(word(notice('error_not_own_page'))))
      : undefined;
  });
}

function isOwnPage({ id, url }: Runtime.MessageSender): boolean {
  return id === browser.runtime.id && url?.startsWith(browser.runtime.getURL('')) === true;
}

async function answer(message: unknown, started: Promise<unknown>): Promise<Result<unknown, string>> {
  try {
    await started;
    return ok(await dispatch(parse(envelopeSchema, message).type, message));
  } catch (error) {
    return fail(word(noticeOf(error)));
  }
}

function dispatch<Type extends ControlType>(type: Type, message: unknown): Promise<unknown> {
  return controlHandlers[type](parse(controlSchemas[type], message) as ControlFields<Type>);
}

function parse<Schema extends z.ZodType>(schema: Schema, message: unknown): z.output<Schema> {
  const parsed = schema.safeParse(message);
  if (!parsed.success) throw new Refusal(notice('error_bad_message', { problem: describeIssues(parsed.error) }));
  return parsed.data;
}
