// SQL that the user wrote is tried with the recorded values before it is kept.
import { actionNamed } from '../../actions/registry';
import { type Notice, notice } from '../../notice';
import { truncate } from '../../text';
import { formatDate, ISO } from '../dates';
import { evaluate, type RunSelect, selectRows } from '../expression';
import { exampleValues } from '../inputs';
import type { Procedure, Step } from '../procedure';
import { actionSteps } from '../program';
import { parseValue } from '../typed-values';
import { type Template, TODAY } from '../variable';

function makesFiles({ steps }: Procedure): boolean {
  return actionSteps(steps).some(
    ({ action, params, expects }) =>
      actionNamed(action)?.composite || expects.downloads || params.name || params.save_as,
  );
}

/** `isFilter`: it picks the rows of a loop. */
export async function sqlFault(
  procedure: Procedure,
  step: Step,
  isFilter: boolean,
  sql: Template,
  select: RunSelect,
): Promise<Notice | undefined> {
  const values = { [TODAY]: formatDate(new Date(), ISO), ...exampleValues(procedure) };
  const isCondition = isFilter || step.kind === 'if';
  const isQuery = !isCondition && step.kind !== 'compute';
  const reply = await (isQuery ? selectRows(select, sql, values) : evaluate(select, sql, [values]));
  if (!reply.ok) {
    const { message, reason = message, lacksTable } = reply.error;
    // A file that a run collects, saves or downloads is not there before it. SQLite reports bad syntax first.
    if (lacksTable && makesFiles(procedure)) return undefined;
    return notice('routine_error_sql', { detail: truncate(reason, 300) });
  }
  const [result] = reply.value;
  if (typeof result !== 'string') return undefined;
  const params = { result: truncate(result, 60) };
  if (isCondition) return result === '0' || result === '1' ? undefined : notice('routine_error_not_condition', params);
  if (step.kind !== 'compute' || step.type === 'text') return undefined;
  return parseValue(result, { type: step.type, mark: '.' }) === undefined
    ? notice(`routine_error_gives_no_${step.type}`, params)
    : undefined;
}
