import { z } from '../zod';
import { defineAction, reportEffects } from './action';

export const searchGoogle = defineAction({
  name: 'search_google',
  params: z.object({ query: z.string().min(1) }),
  effect: 'moves',
  gesture: 'load',
  repeatable: true,
  label: 'search',
  step: {
    label: ({ judged }) => (judged ? 'routine_step_compose' : 'routine_step_search'),
    text: { param: 'query', is: 'query' },
  },
  operation: ({ query }, { searchUrl }) =>
    searchUrl === undefined
      ? undefined
      : { kind: 'navigate', url: searchUrl.replace('%s', () => encodeURIComponent(query.toWellFormed())) },
  run: (_params, { browser, checkedInput, signal }) => reportEffects(browser.navigate(checkedInput, signal)),
});
