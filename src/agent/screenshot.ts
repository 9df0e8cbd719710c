import type { Screenshot, Snapshot } from '../page/browser';
import { policyOf } from '../policy/policy';
import type { Run } from '../run/session';

const SECRET_ON_PAGE = 'No picture can be sent of this page, because it holds a secret.';

function withoutQuery(url: string): string {
  return url.replace(/[?#].*/, '');
}

/** Why no picture of the current page may go to the model, if so. */
export async function whyNoPicture(run: Run): Promise<string | undefined> {
  if (!(await run.model().dialect()).acceptsImages)
    return 'This model takes no pictures: screenshot and click_at do not work.';
  if (run.settings().vision === 'off') return 'The user has turned pictures off: screenshot and click_at do not work.';
  const here = withoutQuery(policyOf(run.settings()).vault.redact(run.browser.currentTab().url));
  const { secretFields, documentKey } = run.log.state;
  // A page can change its address and keep its content, or be loaded anew with the secret echoed.
  const wasTypedHere = secretFields.some(
    (field) => withoutQuery(field.url) === here || (documentKey !== undefined && field.documentKey === documentKey),
  );
  return wasTypedHere ? SECRET_ON_PAGE : undefined;
}

/** The picture for this step, if one is due, and what the state says about it. `page` is already redacted. */
export async function takePicture(
  run: Run,
  page: Snapshot,
  signal: AbortSignal,
): Promise<{ picture?: Screenshot; note?: string }> {
  const { vision, pictureWanted, secretFields } = run.log.state;
  if (!vision) return {};
  const showsSecret =
    policyOf(run.settings()).vault.mentionsSecret(page.text) ||
    secretFields.some(({ index }) => page.text.includes(`[${index}]<`));
  const obstacle = (await whyNoPicture(run)) ?? (showsSecret ? SECRET_ON_PAGE : undefined);
  if (obstacle) return { note: obstacle };
  if (!pictureWanted && run.settings().vision !== 'always') return {};
  const shot = await run.clock.measure('pageMs', () => run.browser.screenshot(signal));
  if (!shot.ok) return { note: `There is no picture: ${shot.error.message}` };
  return {
    picture: shot.value,
    note: `The picture shows this view at ${shot.value.width}×${shot.value.height} pixels, with indexes drawn on it.`,
  };
}
