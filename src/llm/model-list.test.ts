import { expect, test } from 'vitest';
import { hangUp, refuse, respond } from '../../e2e/harness/endpoints';
import { connect, KEY } from '../../e2e/harness/endpoints-model';
import { listModels } from './model-list';

test.for([
  [respond(200, { data: [{ id: 'b' }, { id: 'a' }, { id: 'a' }] }), { value: ['a', 'b'] }],
  [respond(200, [{ id: 'models/gemini-pro' }]), { value: ['gemini-pro'] }],
  [respond(200, { object: 'list', data: null }), { value: [] }],
  [refuse(401, 'Incorrect API key'), { error: { code: 'endpoint_key_refused' } }],
  [respond(404, 'Not Found'), { error: { code: 'endpoint_no_model_list' } }],
  [hangUp, { error: { code: 'endpoint_unreachable' } }],
])('answer %# gives its list or its notice', async ([answer, expected]) => {
  const { endpoint, context } = await connect(() => answer, { model: '' });
  expect(await listModels(endpoint, context.signal)).toMatchObject(expected);
});

test("the list is found without /v1, behind Anthropic's header", async () => {
  const { endpoint, context } = await connect(
    ({ path, headers }) => {
      if (path !== '/proxy/v1/models') return respond(404, '');
      return headers['anthropic-dangerous-direct-browser-access']
        ? respond(200, { data: [{ id: 'a' }] })
        : refuse(401, 'CORS requests must set a header');
    },
    (origin) => ({ baseUrl: `${origin}/proxy` }),
  );
  expect(await listModels(endpoint, context.signal)).toEqual({ ok: true, value: ['a'] });
});

test("Anthropic's list gets the headers and the page size of its own API", async () => {
  const { endpoint, context, requests } = await connect(({ headers }) => {
    if (headers.authorization) return refuse(401, 'Invalid bearer token');
    if (!headers['anthropic-version']) return refuse(400, 'anthropic-version: header is required');
    return headers['x-api-key'] === KEY ? respond(200, { data: [{ id: 'a' }] }) : refuse(401, 'invalid x-api-key');
  });
  expect(await listModels(endpoint, context.signal)).toEqual({ ok: true, value: ['a'] });
  expect(requests.at(-1).path).toBe('/v1/models?limit=1000');
  const wrong = await listModels({ ...endpoint, apiKey: 'wrong' }, context.signal);
  expect(wrong.error.code).toBe('endpoint_key_refused');
});
