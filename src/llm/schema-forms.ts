import type { JsonSchema } from './model';
import { IGNORED_FIELD } from './portable-schema';

// Without bounds, a weak model writes on until its reply is cut off, and then none of it can run.
const MOST_ACTIONS = 10;
const LONGEST_REMARK = 300;

/** Each action's parameters, by its name. */
export function actionsOf(schema: JsonSchema): Record<string, JsonSchema> {
  return schema.properties?.action?.items?.properties ?? {};
}

/** For servers that turn the schema into a grammar: the model then cannot write no action, or two in one item. */
export function toStrictSchema(schema: JsonSchema): JsonSchema {
  const anyOf = Object.entries(actionsOf(schema)).map(([name, parameters]) => ({
    type: 'object',
    properties: { [name]: parameters },
    required: [name],
  }));
  const action = { ...schema.properties?.action, minItems: 1, maxItems: MOST_ACTIONS, items: { anyOf } };
  const state = schema.properties?.current_state;
  const remark = { type: 'string', maxLength: LONGEST_REMARK };
  const bounded = { ...state?.properties, evaluation_previous_goal: remark, next_goal: remark };
  return { ...schema, properties: { current_state: { ...state, properties: bounded }, action } };
}

/** The schema in words, for a model that is shown no tool, or a tool without its actions. */
export function describeSchema(schema: JsonSchema, hasTool = false): string {
  const fields = Object.entries(schema.properties ?? {}).map(([name, field]) =>
    name === 'action' ? '"action": [{"<action name>": {<parameters>}}, …]' : `"${name}": ${shapeOf(field)}`,
  );
  const actions = Object.entries(actionsOf(schema)).map(
    ([name, parameters]) =>
      `${name} ${shapeOf(parameters)}${parameters.description ? ` ${parameters.description}` : ''}`,
  );
  return [
    hasTool
      ? 'Call AgentOutput with these arguments:'
      : 'Write AgentOutput as one JSON object, with nothing around it:',
    `{${fields.join(', ')}}`,
    'The actions (? marks an optional parameter):',
    ...actions,
  ].join('\n');
}

function shapeOf(schema: JsonSchema): string {
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join('|');
  if (schema.anyOf) return schema.anyOf.map(shapeOf).join('|');
  if (schema.items) return `[${shapeOf(schema.items)}]`;
  if (!schema.properties) return schema.type ?? 'string';
  const fields = Object.entries(schema.properties)
    .filter(([name]) => name !== IGNORED_FIELD)
    .map(([name, field]) => {
      const optional = schema.required?.includes(name) ? '' : '?';
      return `"${name}"${optional}: ${shapeOf(field)}${field.description ? ` (${field.description})` : ''}`;
    });
  return `{${fields.join(', ')}}`;
}
