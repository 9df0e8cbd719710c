import { policyOf } from '../policy/policy';
import { blocked, failure, ok, type Result } from '../result';
import { withoutQuery } from '../url';
import type { ModelServices, Run } from './run';

export const SECRET_ON_PAGE = 'No picture can be sent of this page, because it holds a secret.';

/** Whether a screenshot of the current page may go to the model. Pixels cannot be redacted. */
export async function checkScreenshot(run: Run, services?: ModelServices): Promise<Result<void>> {
  if (!(await services?.acceptsImages()))
    return failure('unavailable', 'This model takes no pictures: screenshot and click_at do not work.');
  if (run.settings().vision === 'off')
    return failure('unavailable', 'The user has turned pictures off: screenshot and click_at do not work.');
  const here = withoutQuery(policyOf(run.settings()).vault.redact(run.browser.currentTab().url));
  const { secretFields, documentKey } = run.log.state;
  // A page can change its address and keep its content, or be loaded anew with the secret echoed.
  const wasTypedHere = secretFields.some(
    (field) => withoutQuery(field.url) === here || (documentKey !== undefined && field.documentKey === documentKey),
  );
  return wasTypedHere ? blocked('secret', SECRET_ON_PAGE) : ok(undefined);
}
