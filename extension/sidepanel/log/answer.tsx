import { Download, Globe, TriangleAlert } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { TabInfo } from '../../../src/page/snapshot';
import type { Remark, RunView, StepView } from '../../../src/run/view';
import { displayHost, isWebUrl } from '../../../src/url';
import { t } from '../../messaging/i18n';
import { CopyButton } from '../components/button';
import { Fold } from '../components/fold';
import { Link, Markdown } from '../components/markdown';
import { downloadSavedFile } from '../download';
import { formatSize } from '../format';
import { SaveAsRoutine } from '../routines/save-as-routine';
import { PreviewButton, previewRunFile } from '../tables/file-preview';

type AnswerRemark = Extract<Remark, { kind: 'answer' }>;

const SOURCES_SHOWN = 3;

export function Answer({ answer, run }: { answer: AnswerRemark; run: RunView }): VNode {
  const sources = useMemo(() => sourcesOf(answer, run), [answer]);
  const isFinal = run.status === 'done' && run.remarks.findLast(({ kind }) => kind === 'answer') === answer;
  return (
    <article class="answer">
      <div class="answer-head">
        <h2 class={answer.success ? '' : 'incomplete'}>
          {!answer.success && <TriangleAlert />}
          {t(answer.success ? 'panel_answer' : 'status_incomplete')}
        </h2>
        <CopyButton text={answer.text} label={t('panel_copy_answer')} />
      </div>
      <Markdown text={answer.text} />
      {isFinal && <SavedFiles run={run} />}
      {sources.length > 0 && (
        <div class="sources">
          <h3>{t('panel_sources')}</h3>
          <Sources pages={sources.slice(0, SOURCES_SHOWN)} />
          {sources.length > SOURCES_SHOWN && (
            <Fold summary={t('panel_more_sources', { count: sources.length - SOURCES_SHOWN })}>
              <Sources pages={sources.slice(SOURCES_SHOWN)} />
            </Fold>
          )}
        </div>
      )}
      {isFinal && answer.success && !run.routine && <SaveAsRoutine run={run} />}
    </article>
  );
}

function Sources({ pages }: { pages: TabInfo[] }): VNode {
  return (
    <ul>
      {pages.map(({ url, title }) => (
        <li key={url}>
          <Globe />
          <Link href={url}>{title || url}</Link>
          <span class="one-line hint">{displayHost(url)}</span>
        </li>
      ))}
    </ul>
  );
}

/** The pages read since the answer before this one, the latest first. */
function sourcesOf({ afterStep }: AnswerRemark, { steps, remarks }: RunView): TabInfo[] {
  const since = remarks.findLast((other) => other.kind === 'answer' && other.afterStep < afterStep)?.afterStep ?? 0;
  const pages = steps
    .filter((step) => step.number > since && step.number <= afterStep && wasRead(step))
    .map(({ page }) => page);
  const byAddress = Map.groupBy(pages.reverse(), ({ url }) => url.replace(/#(?![/!]).*/, ''));
  return [...byAddress.values()].flatMap(([page]) => (page && isWebUrl(page.url) ? page : []));
}

/** A PDF is read without a map. Older runs mark a blocked site only by leaving out its title. */
function wasRead({ page, unreadable }: StepView): boolean {
  return page.title !== '' && (unreadable === undefined || unreadable === 'unavailable');
}

export function SavedFiles({ run: { runId, files } }: { run: RunView }): VNode | null {
  const saved = files.filter(({ origin }) => origin !== 'attached');
  if (!saved.length) return null;
  return (
    <div class="chips">
      {saved.map(({ name, size }) => (
        <span key={name} class="file-chip">
          <button type="button" class="chip" title={t('panel_download')} onClick={() => downloadSavedFile(runId, name)}>
            <Download />
            <span class="one-line">{name}</span>
            <span class="hint">{formatSize(size)}</span>
          </button>
          <PreviewButton name={name} onClick={() => previewRunFile(runId, name)} />
        </span>
      ))}
    </div>
  );
}
