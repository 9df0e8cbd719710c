import { renderSnapshot } from '../page/render';
import type { Snapshot } from '../page/snapshot';
import type { Vault } from '../policy/secrets';
import { hashText } from '../text';
import { withoutClocks } from '../text/volatile';

/**
 * Equal for pages that read the same, though their clocks and, after a reload, their indexes differ. Runs store it and
 * compare it after an update, so the way to compute it must stay.
 */
export function pageFingerprint(snapshot: Snapshot, vault: Vault): string {
  // Numbers in brackets are indexes or counters.
  const text = vault.redact(renderSnapshot(snapshot)).replace(/\*?\[\d+\]/g, '');
  return hashText(`${snapshot.current.url}\n${withoutClocks(text)}`);
}
