import type { ResolvedAction } from '../actions/action';
import { failure, ok, type Result } from '../result';
import type { Policy } from './policy';

/** The rules that no approval can lift. Gives the operation's address completed, or its text with secrets filled in. */
export function checkPolicy({ sites, vault }: Policy, { action, call, operation }: ResolvedAction): Result<string> {
  if (operation && 'target' in operation && operation.target && !sites.mayVisit(operation.target.frameUrl)) {
    return failure('blocked', 'The user has blocked the site of this element.');
  }
  if (operation?.kind === 'type' && !operation.partial) {
    // Markdown would change the secret into a shape that is no longer redacted.
    if (call.params.format && vault.mentionsSecret(operation.text))
      return failure('blocked', 'A secret can be entered only as plain text.');
    const filled = vault.fill(operation.text, operation.target.frameUrl);
    return filled.ok ? ok(filled.value.text) : filled;
  }
  const reachesPage = action.effect === 'changes' || operation !== undefined;
  if (reachesPage && vault.mentionsSecret(JSON.stringify(call.params)))
    return failure('blocked', 'A secret can be entered only with input_text.');
  return operation?.kind === 'navigate' ? sites.checkNavigation(operation.url) : ok('');
}
