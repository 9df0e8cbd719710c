import { useSignal } from '@preact/signals';
import { AppWindow, FileText, Search, Send, ShieldCheck, Table } from 'lucide-preact';
import type { VNode } from 'preact';
import { isWebUrl } from '../../../src/url';
import { t } from '../../messaging/i18n';
import { endpointHost } from '../format';
import { EndpointForm } from '../settings/endpoint-form';
import { EndpointTest } from '../settings/endpoint-test';
import { newTask } from '../state/commands';
import { hasEndpoint, settings } from '../state/settings';
import { activeTab } from '../state/tabs';

export function Welcome(): VNode {
  // The guide stays while the user works through it, though the endpoint is complete before it is tested.
  const guided = useSignal(false);
  const showGuide = guided.value || !hasEndpoint.value;
  return (
    <div class="scroller welcome">
      <div class="welcome-head">
        <img src="/icons/icon.svg" alt="" width={40} height={40} />
        <h2>{t(showGuide ? 'panel_welcome' : 'panel_ready')}</h2>
        <p>{t('panel_pitch')}</p>
      </div>
      {showGuide ? (
        <ol class="guide" onFocusIn={() => (guided.value = true)}>
          <li>
            <h3>{t('panel_guide_choose')}</h3>
            <EndpointForm />
            <p class="hint">{t('mcp_no_key')}</p>
          </li>
          <li>
            <h3>{t('panel_guide_test')}</h3>
            <EndpointTest />
          </li>
          <li>
            <h3>{t('panel_guide_try')}</h3>
            <GoodToKnow />
            <Suggestions />
          </li>
        </ol>
      ) : (
        <>
          <Suggestions />
          <GoodToKnow />
        </>
      )}
    </div>
  );
}

function Suggestions(): VNode {
  const onPage = isWebUrl(activeTab.value?.url ?? '');
  const suggestions = [
    { Icon: FileText, text: t(onPage ? 'panel_suggest_summary' : 'panel_suggest_news') },
    { Icon: Table, text: t(onPage ? 'panel_suggest_table' : 'panel_suggest_compare') },
    { Icon: Search, text: t(onPage ? 'panel_suggest_contact' : 'panel_suggest_weather') },
  ];
  return (
    <div class="suggestions">
      {suggestions.map(({ Icon, text }) => (
        <button key={text} type="button" onClick={() => newTask(text)}>
          <Icon />
          {text}
        </button>
      ))}
    </div>
  );
}

function GoodToKnow(): VNode {
  const { baseUrl, approvals } = settings.value;
  const host = endpointHost(baseUrl);
  return (
    <ul class="good-to-know">
      <li>
        <Send />
        {host ? t('panel_note_data_to', { host }) : t('panel_note_data')}
      </li>
      <li>
        <AppWindow />
        {t('panel_note_debugger')}
      </li>
      <li>
        <ShieldCheck />
        {t(`settings_approvals_${approvals}_hint`)}
      </li>
    </ul>
  );
}
