import { useSignal } from '@preact/signals';
import { RefreshCw } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { keyLeftBehind } from '../../../src/agent/settings/key-address';
import { endpointSchema } from '../../../src/llm/endpoint';
import { PRESETS } from '../../../src/llm/presets';
import type { Result } from '../../../src/result';
import { t } from '../../messaging/i18n';
import { sendControl } from '../../messaging/send-control';
import { IconButton } from '../components/button';
import { SelectField, TextField } from '../components/fields';
import { Link } from '../components/markdown';
import { endpointHost } from '../format';
import { endpoint, type Problem, settings, updateSettings } from '../state/settings';
import { bind } from './bind';
import { switchEndpoint } from './saved-endpoints';

const CUSTOM = 'custom';

export function EndpointForm(): VNode {
  const { baseUrl, apiKey } = settings.value;
  const host = endpointHost(baseUrl);
  const preset = PRESETS.find((known) => (host ? endpointHost(known.baseUrl) === host : known.baseUrl === baseUrl));
  const choose = (id: string): Promise<Problem> =>
    switchEndpoint(endpointSchema.parse({ baseUrl: PRESETS.find((known) => known.id === id)?.baseUrl }));
  const left = keyLeftBehind(settings.value);
  const keyHint = preset?.keyUrl ? (
    <Link href={preset.keyUrl}>{t('settings_get_key', { name: preset.name })}</Link>
  ) : (
    t('settings_key_optional')
  );
  return (
    <>
      <SelectField
        label={t('settings_provider')}
        value={preset?.id ?? CUSTOM}
        options={[
          [CUSTOM, t('settings_provider_custom')],
          ...PRESETS.map(({ id, name, region }): [string, string] => [
            id,
            region ? t(`settings_region_${region.name}`, { name }) : name,
          ]),
        ]}
        onCommit={choose}
      />
      <TextField
        label={t('settings_base_url')}
        placeholder="https://api.example.com/v1"
        hint={baseUrl.includes('{') && t('settings_fill_placeholder')}
        value={baseUrl}
        onCommit={(text) => updateSettings({ baseUrl: text.trim() })}
      />
      <TextField
        label={t('settings_api_key')}
        kind="secret"
        hint={left ? t('settings_key_left_behind', { host: endpointHost(left.baseUrl) }) : keyHint}
        value={apiKey}
        onCommit={(text) => updateSettings({ apiKey: text.trim() })}
      />
      <ModelField canList={Boolean(host) && (Boolean(apiKey) || !preset?.needsKey)} />
    </>
  );
}

function ModelField({ canList }: { canList: boolean }): VNode {
  const { baseUrl, apiKey, model } = settings.value;
  const listed = useSignal<Result<string[], string> | 'loading' | undefined>(undefined);
  const list = async (): Promise<void> => {
    listed.value = 'loading';
    const asked = endpoint.value;
    const reply = await sendControl('endpoint.models', { endpoint: asked });
    if (asked.baseUrl === endpoint.value.baseUrl && asked.apiKey === endpoint.value.apiKey) listed.value = reply;
  };
  useEffect(() => {
    listed.value = undefined;
    if (canList && !model) void list();
  }, [baseUrl, apiKey]);

  const reply = listed.value === 'loading' ? undefined : listed.value;
  const models = reply?.ok ? reply.value : [];
  const hint = listed.value === 'loading' ? t('settings_listing') : reply?.ok === false && reply.error;
  return (
    <>
      <TextField
        label={t('settings_model')}
        hint={hint || (reply && !models.length && t('settings_no_models'))}
        value={model}
        onCommit={(text) => updateSettings({ model: text.trim() })}
        trailing={<IconButton icon={RefreshCw} label={t('settings_list_models')} disabled={!baseUrl} onClick={list} />}
      />
      {models.length > 0 && (
        <SelectField
          {...bind('model')}
          label={t('settings_offered', { count: models.length })}
          value={models.includes(model) ? model : ''}
          options={[['', t('settings_choose')], ...models.map((name): [string, string] => [name, name])]}
        />
      )}
    </>
  );
}
