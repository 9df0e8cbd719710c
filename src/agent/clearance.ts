import type { Action } from '../actions/action';
import type { ActionCall } from '../actions/call';
import type { Attempt } from '../page/attempt';
import { fail, ok, type Result } from '../result';
import { guardsOf } from './guards';
import type { Settings } from './settings';

/** The rules that no approval can lift. Gives the attempt's address completed, or its text with secrets filled in. */
export function clear(
  settings: Settings,
  action: Action,
  call: ActionCall,
  attempt: Attempt | undefined,
): Result<string> {
  const { sites, vault } = guardsOf(settings);
  if (attempt && 'target' in attempt && attempt.target && !sites.mayVisit(attempt.target.frameUrl)) {
    return fail('The user has blocked the site of this element.');
  }
  if (attempt?.kind === 'type') {
    const filled = vault.fill(attempt.text, attempt.target.frameUrl);
    return filled.ok ? ok(filled.value.text) : filled;
  }
  const reachesPage = action.effect === 'changes' || attempt !== undefined;
  if (reachesPage && vault.mentionsSecret(JSON.stringify(call.params)))
    return fail('A secret can be entered only with input_text.');
  return attempt?.kind === 'navigate' ? sites.checkNavigation(attempt.url) : ok('');
}
