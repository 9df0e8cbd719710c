import type { Routine } from '../../../src/routines/routine';
import type { Values } from '../../../src/routines/variable';
import { variablesInUse } from '../../../src/routines/versions';
import type { ControlInput } from '../../messaging/control';
import { t } from '../../messaging/i18n';
import { sendControl } from '../../messaging/send-control';
import { openRun } from '../state/commands';
import { activeTab } from '../state/tabs';
import { showToast } from '../state/toast';

/** Runs it in the active tab and shows the run. Values that are not among its inputs are left out. */
export async function runRoutine(
  routine: Routine,
  values: Values,
  options: Pick<ControlInput<'routine.run'>, 'dry' | 'keptInputs'> = {},
): Promise<void> {
  const tabId = activeTab.value?.id;
  if (tabId === undefined) return showToast(t('panel_no_tab'));
  const names = variablesInUse(routine).map(({ name }) => name);
  const variables = Object.fromEntries(Object.entries(values).filter(([name]) => names.includes(name)));
  const reply = await sendControl('routine.run', { routineId: routine.routineId, tabId, variables, ...options });
  await (reply.ok ? openRun(reply.value.runId) : showToast(reply.error));
}
