import { z } from '../zod';
import { defineAction, reportEffects } from './action';

export const searchGoogle = defineAction({
  name: 'search_google',
  description: 'Search the web in this tab.',
  params: z.object({ query: z.string().min(1) }),
  effect: 'moves',
  operation: ({ query }, { searchUrl }) => ({
    kind: 'navigate',
    url: searchUrl.replace('%s', () => encodeURIComponent(query.toWellFormed())),
  }),
  run: (_params, { browser, cleared, signal }) => reportEffects(browser.navigate(cleared, signal)),
});
