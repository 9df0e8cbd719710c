import type { Control } from '../setup/control';

export const EXAMPLE_NAME = 'Example: write to the practice shop';

const VALUES = { name: 'Demo', email: 'demo@example.com', topic: 'Delivery', message: 'When does order 1047 ship?' };

/** The routine that saving a run on the contact form gives, as an exported file. */
function exampleFile(siteUrl: string): object {
  const site = new URL(siteUrl).hostname;
  const entry = (action: string, variable: string, kind: string, role: string, label: string): object => ({
    id: variable,
    action,
    text: [{ variable }],
    target: { kind, role, name: [label], site, heading: ['Contact us'] },
  });
  return {
    kind: 'tabhand-routine',
    format: 1,
    name: EXAMPLE_NAME,
    goal: [
      'Send the shop the message "',
      { variable: 'message' },
      '" about ',
      { variable: 'topic' },
      ', as ',
      { variable: 'name' },
      ' (',
      { variable: 'email' },
      ').',
    ],
    startUrl: `${siteUrl}contact`,
    variables: Object.entries(VALUES).map(([name, example]) => ({ name, example })),
    steps: [
      entry('input_text', 'name', 'text', 'textbox', 'Name'),
      entry('input_text', 'email', 'text', 'textbox', 'Email'),
      entry('select_dropdown_option', 'topic', 'choice', 'combobox', 'Topic'),
      entry('input_text', 'message', 'text', 'textbox', 'Message'),
      {
        id: 'send',
        action: 'click_element',
        target: { kind: 'press', role: 'button', name: ['Send message'], site, heading: ['Contact us'] },
        commits: true,
        expects: { navigates: { away: true }, signs: [['Thank you']] },
      },
    ],
  };
}

/** Adds the example unless the profile has it. One for another port, from when the usual one was taken, is replaced. */
export async function addExampleRoutine(control: Control, siteUrl: string): Promise<void> {
  const present = (await control('routine.list', {})).find(({ name }) => name === EXAMPLE_NAME);
  if (present?.current.procedure.startUrl.startsWith(siteUrl)) return;
  if (present) await control('routine.delete', { routineId: present.routineId });
  const { routineId } = await control('routine.import', { text: JSON.stringify(exampleFile(siteUrl)) });
  await control('routine.update', { routineId, reviewed: true });
}
