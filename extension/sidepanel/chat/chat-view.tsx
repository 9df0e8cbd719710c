import type { VNode } from 'preact';
import { Log } from '../log/log';
import { run } from '../state/conversation';
import { Composer } from './composer';
import { OtherRuns } from './other-runs';
import { QuestionCard } from './question-card';
import { RunBar } from './run-bar';
import { Welcome } from './welcome';

export function ChatView(): VNode {
  const shown = run.value;
  return (
    <>
      <OtherRuns />
      {shown && <RunBar run={shown} />}
      {shown ? <Log key={shown.runId} run={shown} /> : <Welcome />}
      {shown?.question && <QuestionCard runId={shown.runId} question={shown.question} />}
      <Composer key="composer" />
    </>
  );
}
