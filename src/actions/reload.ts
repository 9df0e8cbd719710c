import { defineAction, noParams, reportEffects } from './action';

export const reload = defineAction({
  name: 'reload',
  params: noParams,
  effect: 'changes',
  repeatable: true,
  label: 'reload',
  step: { label: 'routine_step_reload' },
  run: (_params, { browser, signal }) => reportEffects(browser.reload(signal)),
});
