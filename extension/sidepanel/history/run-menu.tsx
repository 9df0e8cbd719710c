import { Braces, EllipsisVertical, FileText, Network, RotateCcw, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { isLive } from '../../../src/run/events';
import type { RunSummary } from '../../../src/run/summary';
import { truncate } from '../../../src/text';
import { t } from '../../messaging/i18n';
import { confirm } from '../components/confirmation';
import { Menu, MenuItem } from '../components/menu';
import { downloadHar, downloadRun } from '../download';
import { command, newTask } from '../state/commands';

export function RunMenu({ run: { runId, task, status } }: { run: RunSummary }): VNode {
  const remove = async (): Promise<void> => {
    const question = { title: t('panel_delete_title'), text: truncate(task, 200), action: t('panel_delete') };
    if (await confirm(question)) await command('run.delete', { runId });
  };
  return (
    <Menu icon={EllipsisVertical} label={t('panel_more')}>
      <MenuItem icon={RotateCcw} label={t('panel_run_again')} onPick={() => newTask(task)} />
      <MenuItem icon={FileText} label={t('panel_export_markdown')} onPick={() => downloadRun(runId, 'md')} />
      <MenuItem icon={Braces} label={t('panel_export_json')} onPick={() => downloadRun(runId, 'json')} />
      <MenuItem icon={Network} label={t('panel_export_har')} onPick={() => downloadHar(runId, task)} />
      {!isLive(status) && <MenuItem icon={Trash2} label={t('panel_delete')} onPick={remove} />}
    </Menu>
  );
}
