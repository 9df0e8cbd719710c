import { useComputed } from '@preact/signals';
import { ArrowUp, Paperclip, Pause, Play, Square } from 'lucide-preact';
import type { TargetedKeyboardEvent, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { MessageKey } from '../../../src/notice';
import { isLive } from '../../../src/run/events';
import { t } from '../../messaging/i18n';
import { Banner } from '../components/banner';
import { Button, IconButton } from '../components/button';
import { chooseFiles } from '../components/choose-files';
import { command, resume, submitDraft } from '../state/commands';
import { neverStarted, run } from '../state/conversation';
import { attach, draft, draftProblem, focusRequests, setDraft } from '../state/draft';
import { activeTab } from '../state/tabs';
import { DraftChips, TabPicker } from './draft-extras';
import { useRecall } from './use-recall';

export function Composer(): VNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const recall = useRecall();
  const placeholder = useComputed(() => t(placeholderKey()));
  useLayoutEffect(() => {
    box.current?.focus();
    box.current?.setSelectionRange(draft.value.length, draft.value.length);
  }, [focusRequests.value]);

  const onKeyDown = (event: TargetedKeyboardEvent<HTMLTextAreaElement>): void => {
    // 229 marks a key that an input method took, even where its composition has just ended.
    if (event.isComposing || event.keyCode === 229 || event.shiftKey) return;
    recall(event);
    if (event.key !== 'Enter') return;
    event.preventDefault();
    void submitDraft();
  };
  return (
    <div class="composer-place">
      {draftProblem.value && <Banner tone="error">{draftProblem.value}</Banner>}
      <div class="composer">
        <DraftChips />
        <textarea
          ref={box}
          aria-label={t('panel_task')}
          placeholder={placeholder.value}
          value={draft.value}
          onInput={({ currentTarget }) => setDraft(currentTarget.value)}
          onKeyDown={onKeyDown}
          onPaste={(event) => !event.clipboardData?.getData('text') && takeFiles(event, event.clipboardData)}
          onDrop={(event) => takeFiles(event, event.dataTransfer)}
        />
        <div class="composer-row">
          <IconButton
            icon={Paperclip}
            label={t('panel_attach')}
            onClick={() => chooseFiles({ multiple: true }, attach)}
          />
          <TabPicker />
          <RunControls />
        </div>
      </div>
    </div>
  );
}

function takeFiles(event: Event, transfer: DataTransfer | null): void {
  if (!transfer?.files.length) return;
  event.preventDefault();
  attach([...transfer.files]);
}

function placeholderKey(): MessageKey {
  if (!run.value || neverStarted(run.value)) return 'panel_placeholder_task';
  if (run.value.question?.kind === 'ask') return 'panel_placeholder_answer';
  if (run.value.question?.kind === 'approval') return 'panel_placeholder_instead';
  return isLive(run.value.status) ? 'panel_placeholder_steer' : 'panel_placeholder_follow_up';
}

function RunControls(): VNode {
  if (!run.value || !isLive(run.value.status)) {
    const title = activeTab.value?.title;
    return (
      <>
        <span class="hint one-line">{title && t('panel_in_tab', { title })}</span>
        <Button key="run" look="filled" icon={ArrowUp} onClick={submitDraft}>
          {t('panel_run')}
        </Button>
      </>
    );
  }
  const { runId, status } = run.value;
  const stop = async ({ detail }: MouseEvent): Promise<void> => {
    // Stop takes Run's place, so a double click on Run would end the task.
    if (detail > 1) return;
    focusRequests.value++;
    await command('run.stop', { runId });
  };
  return (
    <>
      <span class="one-line" />
      {status !== 'waiting' && (
        <IconButton
          icon={status === 'paused' ? Play : Pause}
          label={t(status === 'paused' ? 'panel_resume' : 'panel_pause')}
          onClick={() => (status === 'paused' ? resume(runId) : command('run.pause', { runId }))}
        />
      )}
      <Button key="stop" look="tonal" icon={Square} onClick={stop}>
        {t('panel_stop')}
      </Button>
      {draft.value.trim() && (
        <Button look="filled" onClick={submitDraft}>
          {t('panel_send')}
        </Button>
      )}
    </>
  );
}
