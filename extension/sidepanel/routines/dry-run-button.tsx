import { Eye } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Routine } from '../../../src/routines/routine';
import type { Values } from '../../../src/routines/variable';
import { t } from '../../messaging/i18n';
import { Button } from '../components/button';
import { runRoutine } from './run-routine';

interface DryRunProps {
  routine: Routine;
  values: Values;
  keptInputs?: string[];
}

/** A saved task has no steps to try, so it has no button. */
export function DryRunButton({ routine, values, keptInputs }: DryRunProps): VNode | null {
  return routine.mode === 'steps' ? (
    <Button icon={Eye} onClick={() => runRoutine(routine, values, { dry: true, keptInputs })}>
      {t('routine_dry_run')}
    </Button>
  ) : null;
}
