import browser from 'webextension-polyfill';
import { rewriteCsv, toSpreadsheetCsv } from '../../src/data/csv';
import { readText } from '../../src/data/parsing';
import { isOwnTable, readRunTable } from '../../src/data/run-tables';
import { toHar } from '../../src/llm/har';
import { runToJson, runToMarkdown } from '../../src/run/run-file';
import { viewOf } from '../../src/run/view';
import { t } from '../messaging/i18n';
import { readExchanges } from '../storage/exchanges';
import { readFile } from '../storage/files';
import { readEvents } from '../storage/runs';
import { confirm } from './components/confirmation';
import { showToast } from './state/toast';

export function download(name: string, content: BlobPart): void {
  // An opaque type, so that a model's HTML or SVG can never open under the extension's origin.
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function downloadSavedFile(runId: string, name: string): Promise<void> {
  const file = await readFile(runId, name);
  if (!file) return showToast(t('panel_file_gone', { name }));
  if (isOwnTable(file)) {
    const table = await readRunTable(file);
    if (table.ok) return download(name, toSpreadsheetCsv([table.value.columns, ...table.value.rows]));
  }
  const isTable = /\.[ct]sv$/i.test(name);
  download(name, isTable ? rewriteCsv(await readText(file)) : file);
}

export async function downloadRun(runId: string, extension: 'md' | 'json'): Promise<void> {
  const events = await readEvents(runId);
  const view = viewOf(runId, events);
  download(fileName(view.task, extension), extension === 'md' ? runToMarkdown(view, t) : runToJson(view, events));
}

export async function downloadHar(runId: string, title: string): Promise<void> {
  const question = { title: t('panel_export_har'), text: t('panel_har_warning'), action: t('panel_export') };
  if (!(await confirm(question))) return;
  const exchanges = await readExchanges(runId);
  if (!exchanges.length) return showToast(t('panel_no_requests'));
  const har = toHar(exchanges, { title, version: browser.runtime.getManifest().version });
  download(fileName(title, 'har'), JSON.stringify(har, null, 2));
}

export function fileName(task: string, extension: string): string {
  const words = [...(task.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['run']).slice(0, 6).join('-')];
  return `tabhand-${words.slice(0, 40).join('')}.${extension}`;
}
