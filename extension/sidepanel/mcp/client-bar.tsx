import { Cable } from 'lucide-preact';
import type { VNode } from 'preact';
import { t } from '../../messaging/i18n';
import { Button } from '../components/button';
import { sayIfRefused } from '../components/fields';
import { command, openRun } from '../state/commands';
import { run, unfinishedRuns } from '../state/conversation';
import { mcp } from '../state/mcp';
import { currentView } from '../state/navigation';
import { settings, updateSettings } from '../state/settings';
import { activeTab } from '../state/tabs';

/** Says in every view which MCP client is connected, and what it is doing. */
export function ClientBar(): VNode | null {
  if (mcp.value.status !== 'connected') return null;
  const { name, runId, doing, needsUser } = mcp.value;
  const tabId = activeTab.value?.id;
  const isHeld = unfinishedRuns.value.some(({ tabIds }) => tabIds.some((id) => id === tabId));
  const isShown = currentView.value === 'chat' && run.value?.runId === runId;
  const disconnect = (): Promise<void> =>
    sayIfRefused(updateSettings({ mcp: { ...settings.value.mcp, enabled: false } }));
  return (
    <aside class={`client-bar ${needsUser ? 'needs-user' : ''}`} aria-label={t('mcp_title')}>
      <Cable />
      <div class="two-lines">
        <b class="one-line" role="status">
          {t('mcp_connected', { name })}
        </b>
        <span class="one-line hint">{doing ?? t('mcp_idle')}</span>
      </div>
      <div class="buttons">
        {/* In this order, so that no second click lands on a button that shares or ends something. */}
        <Button onClick={disconnect}>{t('mcp_disconnect')}</Button>
        {tabId !== undefined && !isHeld && (
          <Button onClick={() => command('mcp.shareTab', { tabId })}>{t('mcp_share_tab')}</Button>
        )}
        {runId && !isShown && (
          <Button look={needsUser ? 'filled' : 'outlined'} onClick={() => openRun(runId)}>
            {t('teach_show')}
          </Button>
        )}
      </div>
    </aside>
  );
}
