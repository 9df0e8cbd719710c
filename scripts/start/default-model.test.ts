import { expect, test } from 'vitest';
import { respond } from '../../e2e/harness/endpoints';
import { connect } from '../../e2e/harness/endpoints-model';
import { listModels } from '../../src/llm/model-list';
import { defaultModel } from './default-model';

test('the default is the first preferred model that the endpoint still runs', async () => {
  const data = [
    { id: 'gpt-4.1-mini', shutdown_date: null },
    { id: 'gpt-5.6-luna', shutdown_date: '2999-01-01' },
    { id: 'gpt-6-luna', shutdown_date: '2020-01-01' },
  ];
  const { endpoint, context } = await connect(() => respond(200, { data }));
  expect(defaultModel((await listModels(endpoint, context.signal)).value)).toBe('gpt-5.6-luna');
});

test('an only model is taken, and among unknown ones the user chooses', () => {
  expect(defaultModel(['mine'])).toBe('mine');
  expect(() => defaultModel(['a', 'b'])).toThrow('The endpoint offers: a, b.');
});
