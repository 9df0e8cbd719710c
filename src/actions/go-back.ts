import { defineAction, noParams, reportEffects } from './action';

export const goBack = defineAction({
  name: 'go_back',
  description: 'Go back a page.',
  params: noParams,
  effect: 'moves',
  run: (_params, { browser, signal }) => reportEffects(browser.goBack(signal)),
});
