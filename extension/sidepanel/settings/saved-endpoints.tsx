import { BookmarkPlus, Circle, CircleCheck, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { isSameEndpoint, withEndpointSaved } from '../../../src/agent/settings/saved-endpoints';
import { type Endpoint, endpointSchema } from '../../../src/llm/endpoint';
import { t } from '../../messaging/i18n';
import { Button, IconButton } from '../components/button';
import { sayIfRefused } from '../components/fields';
import { endpoint, hasEndpoint, type Problem, settings, updateSettings } from '../state/settings';

const isInUse = (entry: Endpoint): boolean => isSameEndpoint(entry, endpoint.value);

/** Saves the endpoint that is being left, so that its key is neither lost nor sent to the next one. */
export function switchEndpoint(next: Endpoint): Promise<Problem> {
  return updateSettings({ ...endpointSchema.parse(next), savedEndpoints: withEndpointSaved(settings.value) });
}

export function SavedEndpoints(): VNode {
  const saved = settings.value.savedEndpoints;
  const store = (savedEndpoints: typeof saved): Promise<void> => sayIfRefused(updateSettings({ savedEndpoints }));
  return (
    <>
      {saved.length > 0 && (
        <div>
          <h3>{t('settings_saved_endpoints')}</h3>
          <ul>
            {saved.map((entry) => (
              <li key={entry.baseUrl + entry.model} class="row">
                <button
                  type="button"
                  aria-pressed={isInUse(entry)}
                  onClick={() => isInUse(entry) || sayIfRefused(switchEndpoint(entry))}
                >
                  {isInUse(entry) ? <CircleCheck class="status-icon chosen" /> : <Circle class="status-icon" />}
                  <span class="two-lines">
                    <span class="one-line">{entry.name}</span>
                    <span class="one-line hint">{entry.baseUrl}</span>
                  </span>
                </button>
                <IconButton
                  icon={X}
                  label={t('panel_remove', { name: entry.name })}
                  onClick={() => store(saved.filter((other) => other !== entry))}
                />
              </li>
            ))}
          </ul>
        </div>
      )}
      {hasEndpoint.value && !saved.some(isInUse) && (
        <Button look="text" icon={BookmarkPlus} onClick={() => store(withEndpointSaved(settings.value))}>
          {t('settings_keep_endpoint')}
        </Button>
      )}
    </>
  );
}
