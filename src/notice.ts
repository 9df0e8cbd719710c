import type messages from '../public/_locales/en/messages.json';
import { z } from './zod';

export type MessageKey = keyof typeof messages;
export type MessageParams = Record<string, string | number>;

/** Something a user reads: a key of `_locales`, and the values for its `{name}` slots. */
export const noticeSchema = z.object({
  code: z.custom<MessageKey>((code) => typeof code === 'string'),
  params: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
});
export type Notice = z.infer<typeof noticeSchema>;

export function notice(code: MessageKey, params?: MessageParams): Notice {
  return params ? { code, params } : { code };
}

export function fillSlots(template: string, params: MessageParams = {}): string {
  return template.replace(/\{(\w+)\}/g, (slot, name: string) => String(params[name] ?? slot));
}
