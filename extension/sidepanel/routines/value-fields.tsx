import type { VNode } from 'preact';
import type { Values, Variable } from '../../../src/routines/variable';
import { t } from '../../messaging/i18n';
import { TextField } from '../components/fields';
import type { Problem } from '../state/settings';

interface ValueFieldsProps {
  variables: Variable[];
  /** Those that differ from the recorded ones. */
  values: Values;
  onCommit(values: Values): Promise<Problem> | Problem;
}

export function ValueFields({ variables, values, onCommit }: ValueFieldsProps): VNode {
  const given = Object.fromEntries(
    Object.entries(values).filter(([key]) => variables.some(({ name }) => name === key)),
  );
  return (
    <>
      {variables.map(({ name, example, relative, date, sensitive }) => (
        <TextField
          key={name}
          label={name}
          hint={date && t('routine_date_hint', { example })}
          kind={sensitive ? 'secret' : example.includes('\n') || example.length > 60 ? 'lines' : 'line'}
          value={Object.hasOwn(given, name) ? (given[name] ?? '') : (relative ?? example)}
          onCommit={(value) => onCommit({ ...given, [name]: value })}
        />
      ))}
    </>
  );
}
