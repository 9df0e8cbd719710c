/**
 * Chosen before any run, and never used to tune the prompt. Each takes at most three actions, so the step limit
 * does not favour an agent that does several actions a step.
 */
export const TASKS = [
  'click-test',
  'click-button',
  'enter-text',
  'click-link',
  'choose-list',
  'click-dialog',
  'click-option',
  'focus-text',
  'click-tab',
  'login-user',
  'click-collapsible',
  'click-widget',
  'enter-password',
  'click-button-sequence',
  'read-table',
];

export const SEEDS = [1, 2];
