import { useSignal } from '@preact/signals';
import { RotateCcw } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { type CallMode, callModeSchema, type Dialect, type Endpoint, endpointSchema } from '../../../src/llm/endpoint';
import { messageOf } from '../../../src/result';
import { t } from '../../messaging/i18n';
import { dialects } from '../../storage/dialects';
import { Button } from '../components/button';
import { NumberField, SelectField, TextField } from '../components/fields';
import { dotted, formatCount } from '../format';
import { endpoint, type Problem, settings, updateSettings } from '../state/settings';
import { bind } from './bind';

export function EndpointAdvanced(): VNode {
  const { extraHeaders, extraBody } = settings.value;
  return (
    <>
      <CallModeField />
      <NumberField
        {...bind('contextTokens')}
        label={t('settings_context')}
        hint={t('settings_context_hint')}
        min={2000}
      />
      <TextField
        label={t('settings_headers')}
        hint={t('settings_headers_hint')}
        kind="lines"
        placeholder="X-Team: research"
        value={Object.entries(extraHeaders)
          .map(([name, value]) => `${name}: ${value}`)
          .join('\n')}
        onCommit={saveHeaders}
      />
      <TextField
        label={t('settings_body')}
        hint={t('settings_body_hint')}
        kind="lines"
        placeholder='{ "temperature": 0 }'
        value={Object.keys(extraBody).length ? JSON.stringify(extraBody, null, 2) : ''}
        onCommit={saveBody}
      />
      <Prices />
    </>
  );
}

function CallModeField(): VNode {
  const learned = useSignal<Dialect | undefined>(undefined);
  const { baseUrl, model, callMode } = settings.value;
  useEffect(() => {
    const load = async (): Promise<void> => {
      learned.value = await dialects.load(endpoint.value);
    };
    void load();
    browser.storage.local.onChanged.addListener(load);
    return () => browser.storage.local.onChanged.removeListener(load);
  }, [baseUrl, model]);
  const dialect = learned.value;
  const facts =
    dialect &&
    dotted(
      t(`settings_mode_${dialect.callMode}`),
      !dialect.acceptsImages && t('settings_text_only'),
      dialect.contextTokens !== undefined &&
        t('settings_learned_context', { count: formatCount(dialect.contextTokens) }),
    );
  return (
    <>
      <SelectField<CallMode | ''>
        label={t('settings_call_mode')}
        hint={facts && t('settings_learned', { facts })}
        value={callMode ?? ''}
        options={[
          ['', t('settings_mode_negotiate')],
          ...callModeSchema.options.map((mode): [CallMode, string] => [mode, t(`settings_mode_${mode}`)]),
        ]}
        onCommit={(mode) => updateSettings({ callMode: mode || null })}
      />
      <Button look="text" icon={RotateCcw} onClick={() => dialects.forget(endpoint.value)}>
        {t('settings_forget')}
      </Button>
    </>
  );
}

function saveHeaders(text: string): Promise<Problem> | Problem {
  const extraHeaders: Record<string, string> = {};
  for (const [at, line] of text.split('\n').entries()) {
    if (!line.trim()) continue;
    const [, name, value] = /^\s*([\w!#$%&'*+.^`|~-]+)\s*:\s*([ -~]*?)\s*$/.exec(line) ?? [];
    if (!name || value === undefined) return t('settings_bad_header', { line: at + 1 });
    extraHeaders[name] = value;
  }
  return updateSettings({ extraHeaders });
}

function saveBody(text: string): Promise<Problem> | Problem {
  try {
    const { data } = endpointSchema.shape.extraBody.safeParse(JSON.parse(text.trim() || '{}'));
    return data ? updateSettings({ extraBody: data }) : t('settings_body_not_object');
  } catch (error) {
    return t('settings_bad_json', { detail: messageOf(error) });
  }
}

const PRICES = [
  ['input', 'settings_price_input'],
  ['output', 'settings_price_output'],
  ['cachedInput', 'settings_price_cached'],
  ['cacheWrite', 'settings_price_cache_write'],
] as const;

function Prices(): VNode {
  const { prices } = settings.value;
  const save = (kind: (typeof PRICES)[number][0], text: string): Promise<Problem> | Problem => {
    const figure = text.normalize('NFKC').replace(/[\p{Sc}\s]/gu, '');
    if (!/^(\d+\.?\d*|\.\d+)?$/.test(figure)) return t('settings_bad_price');
    const entered: Partial<Endpoint['prices']> = {
      ...settings.value.prices,
      [kind]: figure ? Number(figure) : undefined,
    };
    const { input = 0, output = 0, cachedInput, cacheWrite } = entered;
    const prices = { input, cachedInput, cacheWrite, output };
    return updateSettings({ prices: Object.values(prices).some(Boolean) ? prices : null });
  };
  return (
    <fieldset>
      <legend>{t('settings_prices')}</legend>
      <div class="field-columns field-pairs">
        {PRICES.map(([kind, label]) => (
          <TextField
            key={kind}
            label={t(label)}
            kind="number"
            value={String(prices?.[kind] ?? '')}
            onCommit={(text) => save(kind, text)}
          />
        ))}
      </div>
      <p class="hint">{t('settings_prices_hint')}</p>
    </fieldset>
  );
}
