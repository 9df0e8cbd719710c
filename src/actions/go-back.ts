import { defineAction, noParams, reportEffects } from './action';

export const goBack = defineAction({
  name: 'go_back',
  params: noParams,
  effect: 'moves',
  repeatable: false,
  label: 'back',
  step: { label: 'routine_step_back' },
  run: (_params, { browser, signal }) => reportEffects(browser.goBack(signal)),
});
