import { truncate } from '../text';
import { LONGEST_URL } from '../url';
import { type EventBody, eventBodySchema } from './events';

/** These come at every step. An approval keeps its addresses whole, since it is checked against them. */
const REPORTS = /^(step_started|\w+_finished|action_started)$/;
const URL_KEYS = new Set(['url', 'navigatedTo', 'frameUrl', 'href']);

/** Cuts a page's huge addresses, with which a run would outgrow the message that carries it. */
export function withShortUrls(body: EventBody): EventBody {
  const json = REPORTS.test(body.type) ? JSON.stringify(body) : '';
  if (json.length <= LONGEST_URL) return body;
  const shortened: unknown = JSON.parse(json, (key, value: unknown) =>
    typeof value === 'string' && URL_KEYS.has(key) ? truncate(value, LONGEST_URL) : value,
  );
  return eventBodySchema.parse(shortened);
}
