import { BookmarkPlus, Circle, CircleCheck, X } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Settings } from '../../../src/agent/settings';
import { type Endpoint, endpointSchema } from '../../../src/llm/endpoint';
import { t } from '../../messaging/i18n';
import { Button, IconButton } from '../components/button';
import { sayIfRefused } from '../components/fields';
import { hostOf } from '../format';
import { endpoint, hasEndpoint, type Problem, settings, updateSettings } from '../state/settings';

function isInUse({ baseUrl, model }: Endpoint): boolean {
  return baseUrl === endpoint.value.baseUrl && model === endpoint.value.model;
}

function savedWithCurrent(): Settings['savedEndpoints'] {
  const saved = settings.value.savedEndpoints;
  const current = endpoint.value;
  if (saved.some(isInUse)) return saved.map((entry) => (isInUse(entry) ? { ...entry, ...current } : entry));
  return [...saved, { ...current, name: current.model || hostOf(current.baseUrl) || '—' }];
}

/** Saves the endpoint that is being left, so that its key is neither lost nor sent to the next one. */
export function switchEndpoint(next: Endpoint): Promise<Problem> {
  const worthKeeping = endpoint.value.baseUrl && (endpoint.value.model || endpoint.value.apiKey);
  return updateSettings({ ...endpointSchema.parse(next), ...(worthKeeping && { savedEndpoints: savedWithCurrent() }) });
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
        <Button look="text" icon={BookmarkPlus} onClick={() => store(savedWithCurrent())}>
          {t('settings_keep_endpoint')}
        </Button>
      )}
    </>
  );
}
