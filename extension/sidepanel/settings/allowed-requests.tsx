import { Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { t } from '../../messaging/i18n';
import { IconButton } from '../components/button';
import { sayIfRefused } from '../components/fields';
import { settings, updateSettings } from '../state/settings';

/** Entries are added by answering a question, so here they can only be removed. */
export function AllowedRequests(): VNode | null {
  const { allowedRequests } = settings.value;
  if (allowedRequests.length === 0) return null;
  return (
    <div class="field">
      <span id="allowed-requests">{t('settings_allowed_requests')}</span>
      <ul aria-labelledby="allowed-requests">
        {allowedRequests.map(({ site, request }, at) => (
          <li key={`${site} ${request}`} class="row">
            <span class="two-lines">
              <span class="one-line">{site}</span>
              <span class="one-line hint" title={request}>
                {request}
              </span>
            </span>
            <IconButton
              icon={Trash2}
              label={t('panel_remove', { name: `${site} ${request}` })}
              onClick={() => sayIfRefused(updateSettings({ allowedRequests: allowedRequests.toSpliced(at, 1) }))}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
