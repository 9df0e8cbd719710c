import type { ResolvedAction } from '../actions/action';
import { copies } from '../page/keys';
import type { Operation } from '../page/operation';
import { PLACEHOLDER } from '../page/typed-secret';
import { blocked, ok, type Result } from '../result';
import type { Policy } from './policy';

/** A secret that the page or the user put in a field has no mark, and is redacted only while it is whole. */
function splitsSecret(operation: Operation, { redact }: Policy['vault']): boolean {
  const value = ('target' in operation && operation.target?.value) || '';
  const redacted = redact(value);
  if (redacted === value) return false;
  if (operation.kind === 'keys') return copies(operation.keys);
  if (operation.kind !== 'type' || !operation.partial) return false;
  const { find, atCaret } = operation.partial;
  if (atCaret || operation.target.tag === 'input') return true;
  const count = (text: string): number => (find ? text.split(find).length - 1 : 1);
  return count(value) !== 1 || count(redacted.replace(/<secret>.*?<\/secret>/g, '\0')) !== 1;
}

/** The rules that no approval can lift. Gives the operation's address completed, or its text or file name with secrets filled in. */
export function checkPolicy({ sites, vault }: Policy, { action, call, operation }: ResolvedAction): Result<string> {
  if (operation && 'target' in operation && operation.target && !sites.mayVisit(operation.target.frameUrl)) {
    return blocked('site', 'The user has blocked the site of this element.');
  }
  if (operation?.kind === 'type' && !operation.partial) {
    // Markdown would change the secret into a shape that is no longer redacted.
    if (call.params.format && vault.mentionsSecret(operation.text))
      return blocked('secret', 'A secret can be entered only as plain text.');
    const filled = vault.fill(operation.text, operation.target.frameUrl);
    return filled.ok ? ok(filled.value.text) : filled;
  }
  if (operation?.kind === 'upload') {
    // A secret in a file's name reaches only the sites where it may be typed. Others get the secret's name.
    const filled = vault.fill(operation.fileName, operation.target.frameUrl);
    return ok(filled.ok ? filled.value.text : operation.fileName.replace(PLACEHOLDER, '$1'));
  }
  if (operation && splitsSecret(operation, vault))
    return blocked('secret', 'This field holds a secret, so it can only be filled in whole, with input_text.');
  const reachesPage = action.effect === 'changes' || operation !== undefined;
  if (reachesPage && vault.mentionsSecret(JSON.stringify(call.params)))
    return blocked('secret', 'A secret can be entered only with input_text.');
  return operation?.kind === 'navigate' ? sites.checkNavigation(operation.url) : ok('');
}
