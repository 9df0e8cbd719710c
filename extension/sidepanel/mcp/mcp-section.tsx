import type { VNode } from 'preact';
import { type McpSettings, mcpPortSchema } from '../../../src/agent/settings/mcp';
import { t } from '../../messaging/i18n';
import { Banner } from '../components/banner';
import { Button, CopyButton } from '../components/button';
import { confirm } from '../components/confirmation';
import { NumberField, SwitchField, sayIfRefused } from '../components/fields';
import { mcp } from '../state/mcp';
import { type Problem, settings, updateSettings } from '../state/settings';

function newToken(): string {
  return crypto.getRandomValues(new Uint8Array(32)).toHex();
}

function change(changes: Partial<McpSettings>): Promise<Problem> {
  return updateSettings({ mcp: { ...settings.value.mcp, ...changes } });
}

/** In the form that most clients read. */
function configuration(port: number, token: string): string {
  const env = { TABHAND_MCP_TOKEN: token, TABHAND_MCP_PORT: String(port) };
  return JSON.stringify({ mcpServers: { tabhand: { command: 'tabhand-mcp', env } } }, null, 2);
}

async function replaceToken(): Promise<void> {
  if (await confirm({ title: t('mcp_new_token_title'), text: t('mcp_new_token_text'), action: t('mcp_new_token') }))
    await sayIfRefused(change({ token: newToken() }));
}

export function McpSection(): VNode {
  const { enabled, port, token } = settings.value.mcp;
  return (
    <>
      <p class="hint">{t('mcp_hint')}</p>
      <SwitchField
        label={t('mcp_enable')}
        value={enabled}
        onCommit={(enabled) => change({ enabled, token: token || newToken() })}
      />
      {enabled && (
        <>
          <LinkStatus port={port} />
          <p class="hint">{t('mcp_steps')}</p>
          <div class="raw configuration">
            <pre>
              <code>{configuration(port, token)}</code>
            </pre>
            <CopyButton text={configuration(port, token)} label={t('mcp_copy')} />
          </div>
          <NumberField
            label={t('mcp_port')}
            hint={t('mcp_port_hint')}
            min={1024}
            value={port}
            onCommit={(port) => (mcpPortSchema.safeParse(port).success ? change({ port }) : t('mcp_bad_port'))}
          />
          <div class="buttons">
            <Button onClick={replaceToken}>{t('mcp_new_token')}</Button>
          </div>
        </>
      )}
    </>
  );
}

function LinkStatus({ port }: { port: number }): VNode {
  const state = mcp.value;
  if (state.status === 'connected') return <Banner tone="success">{t('mcp_connected', { name: state.name })}</Banner>;
  if (state.status === 'off' || state.status === 'waiting') return <Banner tone="info">{t('mcp_waiting')}</Banner>;
  return <Banner tone="error">{t(`mcp_problem_${state.status}`, { port })}</Banner>;
}
